package dev.gyre.explore;

import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.steering.ScheduledWorld;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The {@link ReusedStage}s of one search. A program could tell that its built-ins were loaded
 * early, so each stage must first repeat the first run, choice for choice. If one does not, every
 * run gets a fresh runtime, as a replay always does. Any thread may use it.
 */
final class Stock implements AutoCloseable {
  /** A stage costs a few runs to make, which a small search would not win back. */
  private static final int FRESH_RUNS = 10;

  private record FirstRun(Result result, List<Long> openings) {}

  private final Surroundings surroundings;
  private final Bounds bounds;
  private final Queue<ReusedStage> idle = new ConcurrentLinkedQueue<>();
  private final AtomicInteger runs = new AtomicInteger();
  private volatile @Nullable FirstRun first;
  private volatile boolean isRefused;

  Stock(Surroundings surroundings, Bounds bounds) {
    this.surroundings = surroundings;
    this.bounds = bounds;
  }

  /** Has {@code runner} run a search's schedule, on a stage that it chooses. */
  Result run(ScheduledWorld world, BiFunction<ScheduledWorld, Stage, Result> runner) {
    boolean isFirst = runs.getAndIncrement() == 0;
    ReusedStage stage = runs.get() > FRESH_RUNS && !isRefused ? take(runner) : null;
    try {
      Result result =
          runner.apply(
              world, stage != null ? stage : surroundings.freshStage(world, Variation.NONE));
      if (isFirst && !result.wasCutOff) {
        first = new FirstRun(result, world.openings());
      }
      return result;
    } finally {
      if (stage != null && stage.isSound()) {
        idle.add(stage);
      } else if (stage != null) {
        stage.close();
      }
    }
  }

  private @Nullable ReusedStage take(BiFunction<ScheduledWorld, Stage, Result> runner) {
    ReusedStage stage = idle.poll();
    FirstRun model = first;
    if (stage != null || model == null) {
      return stage;
    }
    try {
      stage = new ReusedStage(surroundings, model.result().facts.builtins());
    } catch (RuntimeException cannotBeReused) {
      isRefused = true;
      return null;
    }
    boolean isFaithful = false;
    try {
      ScheduledWorld world = ScheduledWorld.unswayed(bounds);
      isFaithful =
          runner.apply(world, stage).equals(model.result())
              && world.openings().equals(model.openings());
      isRefused |= !isFaithful;
      return isFaithful ? stage : null;
    } finally {
      if (!isFaithful) {
        stage.close();
      }
    }
  }

  /** Lets go of the stages. More are made if the search goes on. */
  @Override
  public void close() {
    for (ReusedStage stage = idle.poll(); stage != null; stage = idle.poll()) {
      stage.close();
    }
  }
}
