package dev.gyre.explore;

import dev.gyre.explore.Exploration.Progress;
import dev.gyre.explore.NodeSubject.Leniency;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report;
import dev.gyre.loop.steering.Search;
import dev.gyre.node.budget.Budget;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.budget.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One search of a Node program, which can be stopped and taken up again. */
final class Searcher {
  private static final String UNSTEADY_NUMBERS =
      "numbers on standard error differ between two runs of one schedule, so none was compared";

  private final Surroundings surroundings;
  private final Budget limits;
  private final Bounds bounds;
  private NodeSubject subject;
  private volatile Search<Result> search;
  private boolean isLenient;

  /** How long it has been given, over all its spells. */
  private Duration given = Duration.ZERO;

  private volatile Duration ends = Duration.ZERO;
  private volatile long zero;
  private volatile boolean isStopped;
  Duration took = Duration.ZERO;

  Searcher(Surroundings surroundings, Budget limits, Bounds bounds) {
    this.surroundings = surroundings;
    this.limits = limits;
    this.bounds = bounds;
    Patience patience = new Patience(limits.withCallbacks(bounds.callbacks()), this::hasTime);
    subject = new NodeSubject(surroundings, patience, bounds);
    search = new Search<>(subject, bounds);
  }

  /** Returns its bounds, with all the time that it has been given. */
  Bounds bounds() {
    return bounds.withTime(given);
  }

  void stop() {
    isStopped = true;
    search.stop();
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - zero);
  }

  private Duration timeLeft() {
    Duration left = ends.minus(elapsed());
    return isStopped || left.isNegative() ? Duration.ZERO : left;
  }

  /** A run is given up only once the search, too, knows that its time is over. */
  private boolean hasTime() {
    return !timeLeft().isZero() || search.hasTime();
  }

  Report<Result> run(Duration more, Consumer<Progress> listener) {
    isStopped = false;
    given = given.plus(more);
    return spell(more, listener);
  }

  private Report<Result> spell(Duration more, Consumer<Progress> listener) {
    ends = took.plus(more);
    zero = System.nanoTime() - took.toNanos();
    Future<?> telling =
        Threads.every(
            Supervisor.LOOK_MILLIS,
            () -> listener.accept(new Progress(search.schedules(), search.outcomes(), elapsed())));
    try {
      return search();
    } catch (NodeSubject.InputIsLate late) {
      telling.cancel(false);
      surroundings.input.awaitEnd(limits.time());
      search = new Search<>(subject, bounds);
      return spell(more, listener);
    } finally {
      telling.cancel(false);
      subject.stock.close();
      took = elapsed();
    }
  }

  private Report<Result> search() {
    Report<Result> report = search.run(timeLeft());
    if (!isLenient
        && !report.isRepeatable()
        && report.outcomes().stream().anyMatch(Searcher::usesStderr)) {
      // A log of memory use, say, is no reason to give up.
      isLenient = true;
      subject.stock.close();
      subject = subject.with(Leniency.IGNORES_NUMBERS_ON_STDERR);
      search = new Search<>(subject, bounds.withTime(timeLeft()));
      return search();
    }
    report = isLenient ? report.lacking(List.of(UNSTEADY_NUMBERS)) : report;
    if (report.isExhaustive()) {
      String poolSize = surroundings.program.env().getOrDefault("UV_THREADPOOL_SIZE", "");
      report = new BlindSpots(subject, report, bounds, this::timeLeft).check(poolSize);
    }
    return report.lacking(gaps(surroundings.input.note(), report));
  }

  private static List<String> gaps(@Nullable String inputCutShort, Report<Result> report) {
    List<String> gaps = new ArrayList<>();
    if (inputCutShort != null) {
      gaps.add(inputCutShort);
    }
    if (report.outcomes().stream().anyMatch(result -> result.wasCutOff)) {
      gaps.add("a run was cut off, and what it would do next is not known");
    }
    return gaps;
  }

  private static boolean usesStderr(Result result) {
    return !result.transcript.ownStderr().isEmpty();
  }
}
