package dev.gyre.explore;

import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report;
import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.steering.Abandoned;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.steering.Search;
import dev.gyre.loop.steering.Subject;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** A Node program, as a search sees it. */
final class NodeSubject implements Subject<Result> {
  /** Ends a search that has to begin again once the program's input has come. */
  static final class InputIsLate extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Where a search may be less strict than usual. */
  enum Leniency {
    IGNORES_NUMBERS_ON_STDERR,
    LETS_DATA_OUTLAST_ANY_TIMEOUT
  }

  private final Surroundings surroundings;
  private final Patience patience;
  private final Bounds bounds;
  private final Duration bound;
  private final Set<Leniency> leniencies;
  private final AtomicBoolean hasRun = new AtomicBoolean();

  /** Whoever runs a search of this must close it afterwards. */
  final Stock stock;

  /** What ends a search that stops at its first failure. */
  Predicate<Result> isSought = Result::isFailure;

  volatile boolean sparedATimeout;
  volatile boolean ranOutOfThreads;

  NodeSubject(Surroundings surroundings, Patience patience, Bounds bounds) {
    this(surroundings, patience, bounds, Set.of());
  }

  private NodeSubject(
      Surroundings surroundings, Patience patience, Bounds bounds, Set<Leniency> leniencies) {
    this.surroundings = surroundings;
    this.patience = patience;
    this.bounds = bounds;
    this.leniencies = leniencies;
    bound = Collections.max(List.of(bounds.io(), bounds.stall()));
    stock = new Stock(surroundings, bounds);
  }

  /** Runs a search that will not be taken up again. */
  Report<Result> search(Bounds within) {
    try (stock) {
      return new Search<>(this, within).run();
    }
  }

  @Override
  public Result run(ScheduledWorld world) {
    return world.isReplay()
        ? run(world, surroundings.freshStage(world, Variation.NONE))
        : stock.run(world, this::run);
  }

  /** The default schedule always gets its full time, and so does the check of a new outcome. */
  private Result run(ScheduledWorld world, Stage stage) {
    boolean mayAbandon = hasRun.getAndSet(true) && !world.isReplay();
    Cutter cutter = new Cutter(patience, mayAbandon, null);
    ArrivalLimit limit =
        new ArrivalLimit(leniencies.contains(Leniency.LETS_DATA_OUTLAST_ANY_TIMEOUT));
    try {
      return judge(
          new Run(surroundings, stage, world, cutter, limit, Variation.NONE, bound).toEnd());
    } finally {
      if (limit.sparedATimeout) {
        sparedATimeout = true;
      }
      if (world.ranOutOfThreads()) {
        ranOutOfThreads = true;
      }
    }
  }

  /**
   * Replays a schedule with other luck.
   *
   * @throws Abandoned if the search has no time for it
   */
  Result replay(Schedule schedule, Variation variation) {
    ScheduledWorld world = ScheduledWorld.replaying(schedule);
    Cutter cutter = new Cutter(patience, true, null);
    return judge(
        new Run(
                surroundings,
                surroundings.freshStage(world, variation),
                world,
                cutter,
                null,
                variation,
                bound)
            .toEnd());
  }

  private Result judge(Result result) {
    if (surroundings.input.isLate()) {
      throw new InputIsLate();
    }
    if (result.wasCutOff) {
      patience.noteCutOff();
    }
    return leniencies.contains(Leniency.IGNORES_NUMBERS_ON_STDERR)
        ? result.ignoringNumbersOnStderr()
        : result;
  }

  NodeSubject with(Leniency more) {
    Set<Leniency> all = EnumSet.of(more);
    all.addAll(leniencies);
    return new NodeSubject(surroundings, patience, bounds, all);
  }

  @Override
  public boolean isFailure(Result result) {
    return isSought.test(result);
  }

  @Override
  public boolean wasCutOff(Result result) {
    return result.wasCutOff;
  }

  @Override
  public boolean mayDifferOnlyInReadings(Result result, Result other) {
    return result.differsOnlyInNumbers(other);
  }
}
