package dev.gyre.loop.search;

import java.time.Duration;

/**
 * How far a search goes.
 *
 * @param stall how long the process may stall in all, in one schedule
 * @param time when the search stops, by the real clock
 * @param schedules how many it tries at most
 * @param callbacks how many one schedule may run before it counts as never ending
 * @param seed decides the random schedules
 * @param threads how many schedules run at once
 */
public record Bounds(
    Duration stall,
    Duration time,
    long schedules,
    long callbacks,
    long seed,
    int threads,
    boolean stopsAtFailure) {

  /** Stalls of 100 ms, 20 s of search, a million callbacks a schedule, and one thread. */
  public static final Bounds DEFAULT =
      new Bounds(
          Duration.ofMillis(100), Duration.ofSeconds(20), Long.MAX_VALUE, 1_000_000, 1, 1, false);

  public Bounds {
    if (stall.isNegative() || stall.toDays() > 365) {
      throw new IllegalArgumentException("The stall must be between 0 and a year, not " + stall);
    }
    if (time.isNegative() || schedules < 1 || callbacks < 1 || threads < 1) {
      throw new IllegalArgumentException("A search's bounds must be positive.");
    }
  }

  public Bounds withStall(Duration most) {
    return new Bounds(most, time, schedules, callbacks, seed, threads, stopsAtFailure);
  }

  public Bounds withTime(Duration most) {
    return new Bounds(stall, most, schedules, callbacks, seed, threads, stopsAtFailure);
  }

  public Bounds withSchedules(long most) {
    return new Bounds(stall, time, most, callbacks, seed, threads, stopsAtFailure);
  }

  public Bounds withCallbacks(long most) {
    return new Bounds(stall, time, schedules, most, seed, threads, stopsAtFailure);
  }

  public Bounds withSeed(long other) {
    return new Bounds(stall, time, schedules, callbacks, other, threads, stopsAtFailure);
  }

  public Bounds withThreads(int count) {
    return new Bounds(stall, time, schedules, callbacks, seed, count, stopsAtFailure);
  }

  public Bounds stoppingAtFailure() {
    return new Bounds(stall, time, schedules, callbacks, seed, threads, true);
  }
}
