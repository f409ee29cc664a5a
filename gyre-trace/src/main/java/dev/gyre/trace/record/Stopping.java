package dev.gyre.trace.record;

import dev.gyre.loop.Queue;
import dev.gyre.loop.world.Clock;
import dev.gyre.node.budget.Budget;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.kernel.Host;
import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Says in a trace why its program was stopped, and counts what only a trace can: statements. */
final class Stopping {
  private static final long MEGABYTE = 1_000_000;
  private static final long LONG_CALLBACK_NANOS = 500_000_000;

  private final Supervisor supervisor;
  private final Limits limits;
  private final CallStack stack;
  private final Backlog backlog;
  private final Sources sources;
  private final Clock clock;
  private final Consumer<Event> events;

  private long microtasksInARow;
  private long statements;
  private @Nullable Scheduled running;
  private @Nullable Scheduled latest;
  private @Nullable Scheduled latestOfAPhase;

  Stopping(
      Host host,
      Limits limits,
      CallStack stack,
      Backlog backlog,
      Sources sources,
      Consumer<Event> events) {
    this.limits = limits;
    this.stack = stack;
    this.backlog = backlog;
    this.sources = sources;
    this.events = events;
    clock = host.loop().clock();
    supervisor = host.supervisor();
    supervisor.onStop(this::explain);
    supervisor.limitTo(
        Budget.UNLIMITED
            .withCallbacks(limits.callbacks())
            .withOutput(Math.min(limits.output(), Long.MAX_VALUE / MEGABYTE) * MEGABYTE)
            .withTime(Duration.ofSeconds(limits.seconds())));
  }

  void beginning(Scheduled callback) {
    boolean isQueued = callback.queue() != Queue.MAIN && callback.queue() != Queue.HOOK;
    if (isQueued) {
      latest = callback;
      if (callback.queue() == Queue.NEXT_TICK || callback.queue() == Queue.PROMISE) {
        microtasksInARow++;
      } else {
        microtasksInARow = 0;
        latestOfAPhase = callback;
      }
    }
    supervisor.began(isQueued);
    running = callback;
    statements = 0;
  }

  void ended(@Nullable Scheduled outer) {
    running = outer;
  }

  /** Counts statements, and returns how many this callback has run. */
  long count(int more, int scheduled) {
    statements += more;
    if (statements > limits.statements() || scheduled / 2 > limits.callbacks()) {
      throw supervisor.stopNow(Stop.Reason.STATEMENTS);
    }
    return statements;
  }

  /** A search explains its own limits, and a host that closes a runtime has met none. */
  boolean metALimit() {
    Stop stop = supervisor.stopped();
    return stop != null && !Set.of(Stop.Reason.STEPS, Stop.Reason.CLOSED).contains(stop.reason());
  }

  private void explain(Stop stop) {
    boolean hasRunLong = stop.nanosInCallback() > LONG_CALLBACK_NANOS;
    switch (stop.reason()) {
      case CALLBACKS ->
          atLimit("callbacks", Diagnosis.count(limits.callbacks(), "callback"), false);
      case OUTPUT -> atLimit("output", limits.output() + " MB of output", stop.isFlood());
      case TIME -> atLimit("seconds", Diagnosis.count(limits.seconds(), "second"), hasRunLong);
      case UNWANTED -> record("interrupt", "Interrupted", diagnose(hasRunLong));
      case STATEMENTS -> {
        if (statements > limits.statements()) {
          String amount = Diagnosis.count(limits.statements(), "statement");
          atLimit("statements", amount + " in one callback", true);
        } else {
          String amount = Diagnosis.count(2 * limits.callbacks(), "scheduled callback");
          atLimit("callbacks", amount, statements > limits.callbacks());
        }
      }
      default -> {}
    }
  }

  private void atLimit(String limit, String amount, boolean blocked) {
    record(limit, "Stopped at the limit of " + amount, diagnose(blocked));
  }

  private void record(String limit, String message, Diagnosis diagnosis) {
    stack.record();
    events.accept(
        new Event.Stopped(limit, message, diagnosis.text(), diagnosis.place(), clock.elapsed()));
  }

  private Diagnosis diagnose(boolean blocked) {
    if (blocked && running != null) {
      return Diagnosis.blocked(running, stack.lastPlace(), backlog, sources);
    }
    boolean draining = backlog.of(Queue.NEXT_TICK).size() + backlog.of(Queue.PROMISE).size() > 0;
    if (latest != null
        && microtasksInARow > supervisor.callbacks() / 4
        && (draining || running != null)) {
      return Diagnosis.starved(latest, backlog, sources);
    }
    return Diagnosis.alive(latestOfAPhase, backlog, sources);
  }
}
