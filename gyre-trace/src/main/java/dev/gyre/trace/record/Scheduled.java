package dev.gyre.trace.record;

import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Event;
import dev.gyre.trace.Trace;
import dev.gyre.trace.summary.Cost;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A callback while it is recorded. Some facts, such as whose function it calls, come out late. */
final class Scheduled implements Callback, Cost.Bearer {
  static final long NO_CAUSE = -1;

  /** To add a listener may start a stream, but is not what the stream then does. */
  private static final Set<String> LISTENING = Set.of("on", "once", "addListener");

  /** A live program may schedule more callbacks than an int can count. */
  final long number;

  final long scheduledTime;
  private final Queue queue;
  private final Kind kind;

  /** Null where only some callbacks are kept, since it would keep all that came before. */
  @Nullable Scheduled cause;

  /** Set only while it is in line, since a task holds the program's data. */
  @Nullable Task task;

  long causeNumber = NO_CAUSE;
  @Nullable Origin origin;
  @Nullable Function function;
  Event.@Nullable Listener listener;
  long delay;

  /** The step of an I/O operation and its file, or the name of a hook. */
  String detail = "";

  /** The file operations that it is one of, or follows from. */
  @Nullable Steps steps;

  /** Which of those it is, from 1. */
  int step;

  /** Whether the program's function was handed to the loop with no built-in in between. */
  boolean isDirect;

  boolean isRepeat;
  boolean isReady;
  boolean wasCutShort;
  long began;
  long loadedBefore;
  long nanos = -1;
  long loading;
  long statements;
  @Nullable Function busy;

  Scheduled(long number, Queue queue, Kind kind, long scheduledTime) {
    this.number = number;
    this.queue = queue;
    this.kind = kind;
    this.scheduledTime = scheduledTime;
  }

  boolean is(Kind other) {
    return kind == other;
  }

  /** Returns whether it is in a waiting list before it is in its queue. */
  boolean waits() {
    return queue == Queue.TIMERS || kind == Kind.OPERATION;
  }

  boolean isQueued() {
    return queue != Queue.MAIN && queue != Queue.HOOK;
  }

  boolean isMicrotask() {
    return queue == Queue.NEXT_TICK || queue == Queue.PROMISE;
  }

  @Override
  public int id() {
    return (int) number;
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
        || (kind == Kind.OPERATION && steps == null)) {
      return detail;
    } else if (kind == Kind.OPERATION && steps != null) {
      boolean isPlain =
          callee.isEmpty() || LISTENING.contains(callee) || (detail + " ").startsWith(callee + " ");
      return (isPlain ? "" : callee + ": ") + detail + steps.describe(step, callee);
    }
    String label = delay > 0 ? kind.label + " " + delay + " ms" : kind.label;
    // The line of a listener is not that of the call which began the work.
    if (isDirect || listener != null || kind.isPlainWith(callee)) {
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
    if (listener != null) {
      return listener.place();
    }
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

  @Override
  public String event() {
    return listener == null ? "" : listener.event();
  }

  @Override
  public boolean isRepeat() {
    return isRepeat;
  }

  @Override
  public boolean wasCutShort() {
    return wasCutShort;
  }

  @Override
  public Cost cost() {
    return new Cost(nanos, loading, statements, busy);
  }
}
