package dev.gyre.explore.suite;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.suite.Baseline.Row;
import dev.gyre.explore.suite.Cue.Window;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report;
import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.steering.Abandoned;
import dev.gyre.loop.steering.Mark;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.steering.Search;
import dev.gyre.loop.steering.Subject;
import dev.gyre.node.suite.Conductor.Status;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The search of one test with its subtests, or of tests that run at the same time.
 *
 * <p>It starts in the cheapest setting. It moves to the next whenever the default schedule does not
 * repeat the test's first run there, or something that it found there is not found in a fresh
 * runtime.
 */
final class TestSearch {
  /** With so many other seeds, a test that fails every other time is all but sure to be caught. */
  private static final int OTHER_LUCK = 6;

  private enum Setting {
    ALONE,
    AFTER_ITS_GROUP,
    AFTER_EARLIER_TESTS,
    /** As before, but what other tests' passes have left in the runtime is gone. */
    AFTER_EARLIER_TESTS_AFRESH,
    IN_FRESH_RUNTIMES
  }

  /** How each test ended. The marks are those of the run that gave it, if that was a replay. */
  private record Outcome(Map<String, Status> statuses, List<Mark> marks) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Outcome outcome && statuses.equals(outcome.statuses);
    }

    @Override
    public int hashCode() {
      return statuses.hashCode();
    }
  }

  /** The setting has proved to be no stand-in for the real thing. */
  private static final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unfit() {
      super(null, null, false, false);
    }
  }

  final Case evidence;

  /** How many slices of time it has had. */
  int turns;

  private final Stages stages;
  private final Bounds bounds;
  private final Window window;
  private Setting setting = Setting.ALONE;
  private @Nullable Search<Outcome> search;
  private @Nullable Report<Outcome> report;
  private int luckTried;
  private long shortestNanos = 10_000_000;

  TestSearch(Stages stages, Case evidence, Bounds bounds) {
    this.stages = stages;
    this.evidence = evidence;
    this.bounds = bounds;
    window = evidence.window;
  }

  /**
   * Searches for about so long, and until it has tried so many schedules. Returns whether more time
   * could be of use.
   */
  boolean advance(Duration slice, int least) {
    try {
      if (turns++ == 0) {
        evidence.confirmFirstRun();
      }
      return advanceTo(System.nanoTime() + slice.toNanos(), least);
    } catch (CancellationException stopped) {
      return false;
    } catch (RuntimeException fault) {
      evidence.giveUp("Gyre failed as it searched (" + fault + ")");
      return false;
    }
  }

  private boolean advanceTo(long end, int least) {
    while (evidence.isOpen()) {
      try {
        if (step(end)) {
          break;
        }
      } catch (Unfit unfit) {
        moveOn();
      }
      if (System.nanoTime() >= end && evidence.isOpen() && evidence.schedules() >= least) {
        return true;
      }
    }
    search = null;
    report = null;
    return false;
  }

  /** Returns whether nothing is left to try. */
  private boolean step(long end) {
    Search<Outcome> running = search == null ? new Search<>(new Runs(), bounds) : search;
    search = running;
    if (report == null || report.end() == Report.End.TIME) {
      long before = running.schedules();
      report = running.run(Duration.ofNanos(Math.max(shortestNanos, end - System.nanoTime())));
      // The search's last checks begin again in each slice, so one must come that holds them all.
      shortestNanos *= report.end() == Report.End.TIME && report.schedules() == before ? 4 : 1;
      evidence.noteSchedules(report.schedules());
      report.outcomes().forEach(outcome -> confirm(outcome, 0));
      if (!report.isRepeatable()) {
        throw new Unfit();
      }
    }
    boolean isOver = report.end() != Report.End.TIME;
    // The schedules may never run out, so until they do the seeds get a tenth as many runs.
    long seeds = isOver ? OTHER_LUCK : Math.min(OTHER_LUCK, 1 + report.schedules() / 10);
    while (evidence.stretch().drewRandomNumbers && luckTried < seeds && evidence.isOpen()) {
      Pass pass = play(ScheduledWorld.replaying(Schedule.DEFAULT), ++luckTried);
      if (!evidence.excuses(pass)) {
        confirm(outcomeOf(pass), luckTried);
      }
    }
    if (isOver) {
      evidence.noteEnd(report.isExhaustive());
    }
    return isOver;
  }

  private void confirm(Outcome outcome, int luck) {
    if (evidence.isNews(outcome.statuses())
        && !evidence.confirm(outcome.statuses(), outcome.marks(), luck)) {
      // What runs only some of the earlier tests would most likely find the same again.
      setting = setting == Setting.ALONE ? Setting.AFTER_ITS_GROUP : setting;
      throw new Unfit();
    }
  }

  private void moveOn() {
    search = null;
    report = null;
    luckTried = 0;
    switch (setting) {
      case ALONE -> setting = Setting.AFTER_ITS_GROUP;
      case AFTER_ITS_GROUP -> setting = Setting.AFTER_EARLIER_TESTS;
      case AFTER_EARLIER_TESTS -> {
        stages.discard(evidence.file());
        setting = Setting.AFTER_EARLIER_TESTS_AFRESH;
      }
      case AFTER_EARLIER_TESTS_AFRESH -> setting = Setting.IN_FRESH_RUNTIMES;
      case IN_FRESH_RUNTIMES -> evidence.giveUp("it does not do the same twice under one schedule");
    }
  }

  private Pass play(ScheduledWorld world, int luck) {
    IntPredicate runs =
        switch (setting) {
          case ALONE -> window.tests()::contains;
          case AFTER_ITS_GROUP -> window.inOrder().and(evidence::isInItsGroup);
          default -> window.inOrder();
        };
    Cue cue = new Cue(world, runs, window, false, luck, null);
    return setting == Setting.IN_FRESH_RUNTIMES
        ? stages.playFresh(evidence.file(), cue)
        : stages.playInPlace(evidence.file(), cue);
  }

  private Outcome outcomeOf(Pass pass) {
    Map<String, Status> statuses = new HashMap<>();
    for (Row row : evidence.rows) {
      Pass.Result result = pass.results.get(row.test().id());
      if (result != null) {
        statuses.put(row.test().id(), result.status());
      }
    }
    return new Outcome(statuses, pass.cue.world().marks());
  }

  private final class Runs implements Subject<Outcome> {
    @Override
    public Outcome run(ScheduledWorld world) {
      Search<Outcome> own = requireNonNull(search);
      Pass pass = play(world, 0);
      Outcome outcome = outcomeOf(pass);
      evidence.noteOutOfReach(pass.outOfReach);
      if (own.schedules() == 0) {
        checkRepeats(pass, outcome);
      } else if (pass.givenUp != null) {
        throw pass.givenUp;
      } else if (evidence.excuses(pass) && !world.isReplay()) {
        own.stop();
        throw new Abandoned();
      } else if (world.isReplay() && evidence.isNews(outcome.statuses())) {
        own.stop();
      }
      return outcome;
    }

    /** The search begins with the default schedule, and replays it. */
    private void checkRepeats(Pass pass, Outcome outcome) {
      Stretch again = pass.stretches.get(evidence.firstTest());
      boolean looksAlike =
          setting == Setting.IN_FRESH_RUNTIMES
              || (again != null && again.shape == evidence.stretch().shape);
      boolean endsAlike =
          evidence.rows.stream()
              .allMatch(
                  row ->
                      Objects.equals(
                          outcome.statuses().get(row.test().id()), row.result().status()));
      if (!looksAlike || !endsAlike) {
        throw new Unfit();
      }
    }

    @Override
    public boolean isFailure(Outcome outcome) {
      return outcome.statuses().containsValue(Status.FAILED);
    }
  }
}
