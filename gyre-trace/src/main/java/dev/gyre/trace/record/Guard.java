package dev.gyre.trace.record;

import dev.gyre.loop.Queue;
import dev.gyre.loop.world.Clock;
import dev.gyre.node.kernel.Exit;
import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds a program to its limits. It stops one by throwing an {@link Exit} through it. */
final class Guard {
  /**
   * Posted to wake the loop. It is no callback of the program's, and acts as soon as it is seen.
   */
  record Stop(Runnable action) implements Runnable {
    @Override
    public void run() {
      action.run();
    }
  }

  private static final int SMALLEST_WRITE = 100;
  private static final double MEGABYTE = 1e6;

  private final Limits limits;
  private final CallStack stack;
  private final Backlog backlog;
  private final Sources sources;
  private final Clock clock;
  private final Consumer<Event> events;

  private long callbacks;
  private long microtasksInARow;
  private long statements;
  private long output;
  private long outputBeforeCallback;
  private @Nullable Scheduled running;
  private @Nullable Scheduled latest;
  private @Nullable Scheduled latestOfAPhase;
  private long beganAt;
  private boolean stopped;

  Guard(
      Limits limits,
      CallStack stack,
      Backlog backlog,
      Sources sources,
      Clock clock,
      Consumer<Event> events) {
    this.limits = limits;
    this.stack = stack;
    this.backlog = backlog;
    this.sources = sources;
    this.clock = clock;
    this.events = events;
  }

  void beginning(Scheduled callback) {
    if (callback.queue() != Queue.MAIN && callback.queue() != Queue.HOOK) {
      latest = callback;
      if (callback.queue() == Queue.NEXT_TICK || callback.queue() == Queue.PROMISE) {
        microtasksInARow++;
      } else {
        microtasksInARow = 0;
        latestOfAPhase = callback;
      }
      if (++callbacks > limits.callbacks()) {
        throw stop("callbacks", Diagnosis.count(limits.callbacks(), "callback"), false);
      }
    }
    running = callback;
    statements = 0;
    outputBeforeCallback = output;
    beganAt = System.nanoTime();
  }

  void ended(@Nullable Scheduled outer) {
    running = outer;
  }

  /** Counts statements, and returns how many this callback has run. */
  long count(int more, int scheduled) {
    statements += more;
    if (statements > limits.statements()) {
      String amount = Diagnosis.count(limits.statements(), "statement");
      throw stop("statements", amount + " in one callback", true);
    } else if (scheduled / 2 > limits.callbacks()) {
      String amount = Diagnosis.count(2 * limits.callbacks(), "scheduled callback");
      throw stop("callbacks", amount, statements > limits.callbacks());
    }
    return statements;
  }

  void writing(String text) {
    output += Math.max(SMALLEST_WRITE, text.length());
    if (output / MEGABYTE > limits.output()) {
      throw stop("output", limits.output() + " MB of output", outputBeforeCallback < output / 2);
    }
  }

  Exit timeIsUp() {
    return stop("seconds", Diagnosis.count(limits.seconds(), "second"), hasRunLong());
  }

  Exit interrupted() {
    return stop("interrupt", "Interrupted", diagnose(hasRunLong()));
  }

  private boolean hasRunLong() {
    return System.nanoTime() - beganAt > 500_000_000;
  }

  boolean hasStopped() {
    return stopped;
  }

  private Exit stop(String limit, String amount, boolean blocked) {
    return stop(limit, "Stopped at the limit of " + amount, diagnose(blocked));
  }

  private Exit stop(String limit, String message, Diagnosis diagnosis) {
    if (!stopped) {
      stopped = true;
      stack.record();
      events.accept(
          new Event.Stopped(limit, message, diagnosis.text(), diagnosis.place(), clock.elapsed()));
    }
    return new Exit(Limits.EXIT_CODE);
  }

  private Diagnosis diagnose(boolean blocked) {
    if (blocked && running != null) {
      return Diagnosis.blocked(running, stack.lastPlace(), backlog, sources);
    }
    boolean draining = backlog.of(Queue.NEXT_TICK).size() + backlog.of(Queue.PROMISE).size() > 0;
    if (latest != null && microtasksInARow > callbacks / 4 && (draining || running != null)) {
      return Diagnosis.starved(latest, backlog, sources);
    }
    return Diagnosis.alive(latestOfAPhase, backlog, sources);
  }
}
