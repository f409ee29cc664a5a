package dev.gyre.explore;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps the real time for the runs of one search, on a thread of its own. */
final class Watchdog implements AutoCloseable {
  private static final long TICK_MILLIS = 50;
  private static final long LEAST_PATIENCE = TimeUnit.SECONDS.toNanos(1);
  private static final long LEAST_CALLBACKS = 20_000;

  final RunLimits limits;

  private final Set<Guard> guards = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(Watchdog::daemon);
  private final long started = System.nanoTime();
  private final Duration searchTime;
  private final AtomicLong longestRun = new AtomicLong();
  private final AtomicLong mostCallbacks = new AtomicLong();
  private volatile boolean sawCutOff;

  Watchdog(RunLimits limits, Duration searchTime) {
    this.limits = limits;
    this.searchTime = searchTime;
    onEachTick(() -> guards.forEach(Guard::check));
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "gyre-watchdog");
    thread.setDaemon(true);
    return thread;
  }

  void onEachTick(Runnable action) {
    Runnable surviving =
        () -> {
          try {
            action.run();
          } catch (OutOfMemoryError anotherThreadsDoing) {
            // The next tick finds the run that is to blame.
          }
        };
    var unused =
        ticker.scheduleWithFixedDelay(surviving, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  void watch(Guard guard) {
    guards.add(guard);
  }

  void release(Guard guard) {
    guards.remove(guard);
  }

  void noteEnded(long nanos, long callbacks) {
    longestRun.accumulateAndGet(nanos, Math::max);
    mostCallbacks.accumulateAndGet(callbacks, Math::max);
  }

  void noteCutOff() {
    sawCutOff = true;
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  /** Returns how long a run may take. It is more while nothing shows what is normal. */
  long limitNanos() {
    long usual = limits.time().toNanos();
    long longest = longestRun.get();
    return longest == 0 ? usual + usual / 2 : Math.max(usual, 3 * longest);
  }

  /**
   * Returns whether to give up on a run of the search. Once one has proved endless, another that
   * looks like it would only take as long to give the same outcome.
   */
  boolean isNotWorthTime(long nanos) {
    return elapsed().compareTo(searchTime) > 0
        || (sawCutOff && nanos > Math.max(LEAST_PATIENCE, 2 * longestRun.get()));
  }

  boolean isNotWorthCallbacks(long callbacks) {
    return sawCutOff && callbacks > Math.max(LEAST_CALLBACKS, 4 * mostCallbacks.get());
  }

  boolean isOldest(Guard guard) {
    return guards.stream().allMatch(other -> other.started - guard.started >= 0);
  }

  @Override
  public void close() {
    ticker.shutdownNow();
  }
}
