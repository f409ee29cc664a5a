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
 * @param io how much time slow work may add to one schedule, in all. Stalls count towards it, and
 *     work that is slow at the same time counts once.
 */
public record Bounds(
    Duration stall,
    Duration time,
    long schedules,
    long callbacks,
    long seed,
    int threads,
    boolean stopsAtFailure,
    Duration io) {

  /** An {@link #io} that lets work outlast any timer. */
  public static final Duration UNLIMITED = Duration.ofDays(365_000);

  /** It leaves a timeout of a second room for the program's own short sleeps. */
  private static final Duration USUAL_IO = Duration.ofMillis(600);

  /** Delays of 600 ms, stalls of 100 ms, 20 s, a million callbacks a schedule, and one thread. */
  public static final Bounds DEFAULT =
      new Bounds(
          Duration.ofMillis(100), Duration.ofSeconds(20), Long.MAX_VALUE, 1_000_000, 1, 1, false);

  public Bounds {
    if (stall.isNegative() || stall.toDays() > 365) {
      throw new IllegalArgumentException("The stall must be between 0 and a year, not " + stall);
    }
    if (io.isNegative() || io.compareTo(UNLIMITED) > 0) {
      throw new IllegalArgumentException("The bound on I/O must be from 0 to UNLIMITED, not " + io);
    }
    if (time.isNegative() || schedules < 1 || callbacks < 1 || threads < 1) {
      throw new IllegalArgumentException("A search's bounds must be positive.");
    }
  }

  /** Bounds with the default {@link #io}. */
  public Bounds(
      Duration stall,
      Duration time,
      long schedules,
      long callbacks,
      long seed,
      int threads,
      boolean stopsAtFailure) {
    this(stall, time, schedules, callbacks, seed, threads, stopsAtFailure, USUAL_IO);
  }

  public Bounds withIo(Duration most) {
    return new Bounds(stall, time, schedules, callbacks, seed, threads, stopsAtFailure, most);
  }

  public Bounds withStall(Duration most) {
    return new Bounds(most, time, schedules, callbacks, seed, threads, stopsAtFailure, io);
  }

  public Bounds withTime(Duration most) {
    return new Bounds(stall, most, schedules, callbacks, seed, threads, stopsAtFailure, io);
  }

  public Bounds withSchedules(long most) {
    return new Bounds(stall, time, most, callbacks, seed, threads, stopsAtFailure, io);
  }

  public Bounds withCallbacks(long most) {
    return new Bounds(stall, time, schedules, most, seed, threads, stopsAtFailure, io);
  }

  public Bounds withSeed(long other) {
    return new Bounds(stall, time, schedules, callbacks, other, threads, stopsAtFailure, io);
  }

  public Bounds withThreads(int count) {
    return new Bounds(stall, time, schedules, callbacks, seed, count, stopsAtFailure, io);
  }

  public Bounds stoppingAtFailure() {
    return new Bounds(stall, time, schedules, callbacks, seed, threads, true, io);
  }
}
