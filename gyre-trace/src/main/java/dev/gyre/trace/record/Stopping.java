package dev.gyre.trace.record;

import dev.gyre.node.budget.Budget;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.kernel.Host;
import dev.gyre.trace.Limits;
import dev.gyre.trace.record.Diagnosis.Finding;
import dev.gyre.trace.summary.Words;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Holds a program to a trace's limits, and says why it was stopped. */
final class Stopping {
  /** Hears of the limit that was met. */
  interface Listener {
    void stopped(String limit, String message, Finding finding);
  }

  private static final long MEGABYTE = 1_000_000;
  private static final long SMALLEST_WRITE = 100;
  private static final long LONG_CALLBACK_NANOS = 500_000_000;

  private final Supervisor supervisor;
  private final Limits limits;
  private final Diagnosis diagnosis;
  private final Listener listener;
  private final boolean takesTurns;

  /** That of the first loop, whose limits a further one spends. Null in the first. */
  private final @Nullable Stopping first;

  /** The callbacks of further loops that run beside this one, in real time. */
  private final AtomicLong ofOthers = new AtomicLong();

  private boolean isOn;
  private long scheduledBefore = -1;
  private long microtasksInARow;
  private long statements;
  private long writes;
  private long smallWrites;
  private @Nullable Scheduled running;
  private @Nullable Scheduled latest;
  private @Nullable Scheduled latestOfAPhase;

  Stopping(
      Host host, Limits limits, @Nullable Stopping first, Diagnosis diagnosis, Listener listener) {
    this.limits = limits;
    this.first = first;
    this.diagnosis = diagnosis;
    this.listener = listener;
    supervisor = host.supervisor();
    takesTurns = !host.machine().keepsRealTime();
    supervisor.onStop(this::explain);
  }

  /** Counts from here on. */
  void start() {
    isOn = true;
    if (first == null) {
      long bytes = Math.min(limits.output(), Long.MAX_VALUE / MEGABYTE / 2) * MEGABYTE;
      long seconds = Math.min(limits.seconds(), Integer.MAX_VALUE);
      supervisor.limitTo(
          Budget.UNLIMITED
              .withCallbacks(limits.callbacks())
              .withOutput(supervisor.outputBytes() + bytes)
              .withTime(Duration.ofSeconds(seconds).plusNanos(supervisor.nanos())));
    }
  }

  void pause() {
    isOn = false;
  }

  void beginning(Scheduled callback) {
    if (callback.isMicrotask()) {
      microtasksInARow++;
    } else if (callback.isQueued()) {
      microtasksInARow = 0;
      latestOfAPhase = callback;
    }
    latest = callback.isQueued() ? callback : latest;
    boolean counts = callback.isQueued() && isOn;
    if (first == null || takesTurns) {
      (first == null ? this : first).supervisor.began(counts);
    } else if (counts && first.ofOthers.incrementAndGet() > limits.callbacks()) {
      first.supervisor.stop(Stop.Reason.CALLBACKS);
    }
    running = callback;
    statements = 0;
  }

  void ended(@Nullable Scheduled outer) {
    running = outer;
  }

  void wrote(String text) {
    writes++;
    smallWrites += text.length() < SMALLEST_WRITE ? 1 : 0;
  }

  /** Counts statements, and returns how many this callback has run. */
  long count(int more, long scheduled) {
    statements += more;
    scheduledBefore = isOn && scheduledBefore >= 0 ? scheduledBefore : scheduled;
    boolean floods = (scheduled - scheduledBefore) / 2 > limits.callbacks();
    if (first != null) {
      if (floods) {
        first.supervisor.stop(Stop.Reason.CALLBACKS);
      }
    } else if (isOn && (floods || statements > limits.statements())) {
      throw supervisor.stopNow(Stop.Reason.STATEMENTS);
    }
    return statements;
  }

  /** A search explains its own limits, and a host that closes a runtime has met none. */
  private void explain(Stop stop) {
    boolean hasRunLong = stop.nanosInCallback() > LONG_CALLBACK_NANOS;
    switch (stop.reason()) {
      case CALLBACKS -> atLimit("callbacks", Words.count(limits.callbacks(), "callback"), false);
      case OUTPUT -> atLimit("output", output(), stop.isFlood());
      case TIME -> atLimit("seconds", Words.count(limits.seconds(), "second"), hasRunLong);
      case UNWANTED -> listener.stopped("interrupt", "Interrupted", diagnose(hasRunLong));
      case IDLE ->
          listener.stopped(
              "interrupt", "Stopped, since nothing can reach it in virtual time", diagnose(false));
      case HEAP -> listener.stopped("interrupt", "Stopped", diagnose(hasRunLong));
      case STATEMENTS -> {
        if (statements > limits.statements()) {
          String amount = Words.count(limits.statements(), "statement");
          atLimit("statements", amount + " in one callback", true);
        } else if (first == null) {
          String amount = Words.count(2 * limits.callbacks(), "scheduled callback");
          atLimit("callbacks", amount, statements > limits.callbacks());
        }
      }
      default -> {}
    }
  }

  /** Short writes meet the limit by their number, long before their bytes would. */
  private String output() {
    long mostWrites = limits.output() * MEGABYTE / SMALLEST_WRITE;
    if (writes >= mostWrites) {
      return Words.count(mostWrites, "write");
    }
    boolean isPadded = smallWrites > mostWrites / 10;
    return limits.output()
        + " MB of output"
        + (isPadded ? ", where a write counts as 100 bytes at least" : "");
  }

  private void atLimit(String limit, String amount, boolean blocked) {
    listener.stopped(limit, "Stopped at the limit of " + amount, diagnose(blocked));
  }

  private Finding diagnose(boolean blocked) {
    if (blocked && running != null) {
      return diagnosis.blocked(running);
    }
    long callbacks = first == null ? supervisor.callbacks() : limits.callbacks();
    if (latest != null
        && microtasksInARow > callbacks / 4
        && (running != null || diagnosis.isDraining())) {
      return diagnosis.starved(latest);
    }
    return diagnosis.alive(latestOfAPhase);
  }
}
