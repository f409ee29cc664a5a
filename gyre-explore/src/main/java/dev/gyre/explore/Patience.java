package dev.gyre.explore;

import dev.gyre.node.budget.Budget;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * How long a search bears with a run, going by the runs that it has seen. Any thread may use it.
 */
final class Patience {
  private static final long LEAST_PATIENCE = TimeUnit.SECONDS.toNanos(1);
  private static final long LEAST_CALLBACKS = 20_000;

  final Budget usual;

  private final BooleanSupplier hasTime;
  private final AtomicLong longestRun = new AtomicLong();
  private final AtomicLong mostCallbacks = new AtomicLong();
  private volatile boolean sawCutOff;

  Patience(Budget usual, BooleanSupplier hasTime) {
    this.usual = usual;
    this.hasTime = hasTime;
  }

  void noteEnded(long nanos, long callbacks) {
    longestRun.accumulateAndGet(nanos, Math::max);
    mostCallbacks.accumulateAndGet(callbacks, Math::max);
  }

  void noteCutOff() {
    sawCutOff = true;
  }

  /** A run gets more time while nothing shows what is normal, and after a slow one has ended. */
  Budget forNextRun() {
    long nanos = usual.time().toNanos();
    long longest = longestRun.get();
    return usual.withTime(
        Duration.ofNanos(longest == 0 ? nanos + nanos / 2 : Math.max(nanos, 3 * longest)));
  }

  /**
   * Returns whether to give up on a run of the search. Once one has proved endless, another that
   * looks like it would only take as long to give the same outcome.
   */
  boolean isNotWorthTime(long nanos) {
    return !hasTime.getAsBoolean()
        || (sawCutOff && nanos > Math.max(LEAST_PATIENCE, 2 * longestRun.get()));
  }

  boolean isNotWorthCallbacks(long callbacks) {
    return sawCutOff && callbacks > Math.max(LEAST_CALLBACKS, 4 * mostCallbacks.get());
  }
}
