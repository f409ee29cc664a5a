package dev.gyre.explore;

import dev.gyre.loop.search.ScheduledWorld;
import dev.gyre.loop.search.Subject;
import java.util.concurrent.atomic.AtomicBoolean;

/** A Node program, as a search sees it. */
final class NodeSubject implements Subject<Result> {
  private final Surroundings surroundings;
  private final Watchdog watchdog;
  private final long mostCallbacks;
  private final AtomicBoolean hasRun = new AtomicBoolean();

  NodeSubject(Surroundings surroundings, Watchdog watchdog, long mostCallbacks) {
    this.surroundings = surroundings;
    this.watchdog = watchdog;
    this.mostCallbacks = mostCallbacks;
  }

  /** The default order always gets its full time, and so does the check of a new outcome. */
  @Override
  public Result run(ScheduledWorld world) {
    boolean mayAbandon = hasRun.getAndSet(true) && !world.isReplay();
    Result result =
        new Run(surroundings, world, new Guard(watchdog, mostCallbacks, mayAbandon)).toEnd();
    if (result.wasCutOff) {
      watchdog.noteCutOff();
    }
    return result;
  }

  @Override
  public boolean isFailure(Result result) {
    return result.isFailure();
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
