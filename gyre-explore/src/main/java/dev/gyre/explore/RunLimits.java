package dev.gyre.explore;

import java.time.Duration;

/**
 * When one schedule counts as never ending. {@link dev.gyre.loop.search.Bounds#callbacks} is a
 * third such limit.
 *
 * @param time by the real clock. The first run gets half as much again, a program that has proved
 *     slow three times its longest run, and a run that was short of CPU twice its due.
 * @param outputBytes where a write counts as 100 bytes at least
 */
public record RunLimits(Duration time, long outputBytes) {
  public static final RunLimits DEFAULT = new RunLimits(Duration.ofSeconds(10), 8 << 20);

  public RunLimits {
    if (time.isNegative() || time.isZero() || time.toDays() > 365 || outputBytes < 1) {
      throw new IllegalArgumentException("A run's limits must be positive, and under a year.");
    }
  }
}
