package dev.gyre.explore;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.CutOff.Why;
import dev.gyre.explore.compare.Wording;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.steering.Abandoned;
import dev.gyre.node.budget.Budget;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Stop.Reason;
import dev.gyre.node.budget.Supervisor;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a search adds to a run's supervisor: when to give up early, and what a stop means. */
final class Cutter implements Observer {
  /** An idle HTTP server still wakes now and then to look for connections that timed out. */
  private static final int MOST_BACKGROUND_TIMERS = 5_000;

  private final Patience patience;
  private final boolean mayAbandon;
  private final @Nullable Why foretold;
  private @Nullable Supervisor supervisor;
  private long backgroundTimers;

  /**
   * @param mayAbandon whether the search can do without this run
   * @param foretold how the run that this one replays was cut off, if it was
   */
  Cutter(Patience patience, boolean mayAbandon, @Nullable Why foretold) {
    this.patience = patience;
    this.mayAbandon = mayAbandon;
    this.foretold = foretold;
  }

  void start(Supervisor started) {
    supervisor = started;
    started.limitTo(patience.forNextRun());
    if (mayAbandon) {
      started.lookEvery(
          Supervisor.LOOK_MILLIS,
          () -> {
            if (patience.isNotWorthTime(started.nanos())) {
              started.stop(Reason.UNWANTED);
            }
          });
    }
  }

  @Override
  public void began(Task task) {
    Supervisor run = requireNonNull(supervisor);
    run.began(true);
    if (task.queue() != Queue.NEXT_TICK && task.queue() != Queue.PROMISE) {
      backgroundTimers = task instanceof Timer timer && !timer.hasRef() ? backgroundTimers + 1 : 0;
    }
    if (mayAbandon && patience.isNotWorthCallbacks(run.callbacks())) {
      throw run.stopNow(Reason.UNWANTED);
    } else if (backgroundTimers > MOST_BACKGROUND_TIMERS) {
      throw run.stopNow(Reason.IDLE);
    }
  }

  /**
   * Returns how the supervisor cut the run off, or null if it did not.
   *
   * @throws Abandoned if the search gave up on it
   */
  @Nullable CutOff cutOff() {
    Stop stop = supervisor == null ? null : supervisor.stopped();
    if (stop == null) {
      return null;
    }
    boolean isBlocked = stop.nanosInCallback() > requireNonNull(supervisor).nanos() / 4;
    Why why =
        switch (stop.reason()) {
          case TIME, STEPS -> foretold != null ? foretold : isBlocked ? Why.BLOCKED : Why.BUSY;
          case OUTPUT -> stop.isFlood() ? Why.BLOCKED : Why.BUSY;
          case HEAP -> Why.MEMORY;
          case IDLE -> Why.IDLE;
          case UNWANTED -> throw new Abandoned();
          default -> Why.BUSY;
        };
    String limit =
        switch (stop.reason()) {
          case CALLBACKS -> "the limit of " + Wording.count(patience.usual.callbacks(), "callback");
          case OUTPUT -> "the limit on output";
          case TIME -> "the limit on time";
          default -> "the search's limit";
        };
    return new CutOff(why, why == Why.BUSY ? null : stop.loop(), limit);
  }

  /** Returns the cut that a replay was to meet, though it ended first. */
  @Nullable CutOff endedByItself() {
    if (foretold != null) {
      return new CutOff(foretold);
    }
    patience.noteEnded(requireNonNull(supervisor).nanos(), supervisor.callbacks());
    return null;
  }

  /** Returns what a replay needs to end as this run did. A cold JVM may be much slower. */
  Allowance allowance(@Nullable Why cutFor) {
    Supervisor run = requireNonNull(supervisor);
    Budget usual = Explorer.BUDGET;
    Stop stop = run.stopped();
    // These are met at the same point on any machine.
    boolean metACount =
        stop != null && (stop.reason() == Reason.CALLBACKS || stop.reason() == Reason.OUTPUT);
    if (metACount && patience.usual.equals(usual)) {
      return Allowance.DEFAULT;
    }
    Why why = cutFor == Why.BUSY || cutFor == Why.BLOCKED ? cutFor : null;
    long seconds = Math.max(usual.time().toSeconds(), patience.usual.time().toSeconds());
    long thrice = why == null ? Duration.ofNanos(3 * run.nanos()).toSeconds() : 0;
    Budget needed =
        usual
            .withCallbacks(Math.max(usual.callbacks(), run.callbacks()))
            .withOutput(Math.max(usual.outputBytes(), run.outputBytes()))
            .withTime(Duration.ofSeconds(Math.max(seconds, thrice)));
    return new Allowance(why == null ? needed : needed.withSteps(run.steps()), why);
  }
}
