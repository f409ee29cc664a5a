package dev.gyre.trace.record;

import dev.gyre.loop.Queue;
import dev.gyre.node.engine.realm.Probe;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Trace;
import org.jspecify.annotations.Nullable;

/** A callback while it is recorded. Some facts, such as whose function it calls, come out late. */
final class Scheduled implements Callback {
  private final int id;
  private final Queue queue;
  private final Kind kind;
  private final @Nullable Scheduled cause;
  final @Nullable Origin origin;

  @Nullable Function function;
  long delay;

  /** The step of an I/O operation and its file, or the name of a hook. */
  String detail = "";

  /** Which of its origin's file operations it is, from 1. */
  int step;

  /** The program's function, if it was handed to the loop with no built-in in between. */
  Probe.@Nullable Code code;

  Scheduled(int id, Queue queue, Kind kind, @Nullable Scheduled cause, @Nullable Origin origin) {
    this.id = id;
    this.queue = queue;
    this.kind = kind;
    this.cause = cause;
    this.origin = origin;
  }

  boolean is(Kind other) {
    return kind == other;
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public Queue queue() {
    return queue;
  }

  @Override
  public String kind() {
    return kind.word;
  }

  @Override
  public String name() {
    if (kind == Kind.MAIN) {
      return "(main script)";
    }
    return function == null ? "(internal)" : function.name();
  }

  @Override
  public String label() {
    String callee = origin == null ? "" : origin.callee;
    if (kind == Kind.HOOK
        || (kind == Kind.EVENT && !detail.isEmpty())
        || (kind == Kind.OPERATION && step == 0)) {
      return detail;
    } else if (kind == Kind.OPERATION) {
      int steps = origin == null ? 1 : origin.operations;
      return (callee.isEmpty() || (detail + " ").startsWith(callee + " ") ? "" : callee + ": ")
          + detail
          + (steps > 1 ? " (" + step + " of " + steps + ")" : "");
    }
    String label = delay > 0 ? kind.label + " " + delay + " ms" : kind.label;
    if (code != null || kind.isPlainWith(callee)) {
      return label;
    } else if (callee.isEmpty()) {
      return kind.callsAFunction() ? label + " in a built-in" : label;
    }
    return label + " via " + callee + "()";
  }

  @Override
  public @Nullable Function function() {
    return function;
  }

  @Override
  public Trace.@Nullable Place scheduledAt() {
    return origin == null ? null : origin.place;
  }

  @Override
  public @Nullable Scheduled cause() {
    return cause;
  }

  @Override
  public long delay() {
    return delay;
  }
}
