package dev.gyre.node.budget;

import java.time.Duration;

/**
 * What one run may spend.
 *
 * @param steps callbacks, writes and loads of a module together, which mark a point in a run that
 *     is the same however fast the machine is
 * @param outputBytes where a write counts as 100 bytes at least
 * @param time by the real clock
 * @param yields whether it is one of many runs in a JVM. Such a run gets twice its time if it was
 *     short of CPU, and the oldest is stopped before the heap is full.
 */
public record Budget(long callbacks, long steps, long outputBytes, Duration time, boolean yields) {
  private static final Duration FOR_EVER = Duration.ofDays(36_500);

  public static final Budget UNLIMITED =
      new Budget(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, FOR_EVER, false);

  public Budget {
    if (time.isNegative() || time.isZero() || outputBytes < 1) {
      throw new IllegalArgumentException("A run's limits must be positive.");
    }
    time = time.compareTo(FOR_EVER) < 0 ? time : FOR_EVER;
  }

  public Budget withCallbacks(long most) {
    return new Budget(most, steps, outputBytes, time, yields);
  }

  public Budget withSteps(long most) {
    return new Budget(callbacks, most, outputBytes, time, yields);
  }

  public Budget withOutput(long bytes) {
    return new Budget(callbacks, steps, bytes, time, yields);
  }

  public Budget withTime(Duration most) {
    return new Budget(callbacks, steps, outputBytes, most, yields);
  }

  Budget and(Budget other) {
    return new Budget(
        Math.min(callbacks, other.callbacks),
        Math.min(steps, other.steps),
        Math.min(outputBytes, other.outputBytes),
        time.compareTo(other.time) < 0 ? time : other.time,
        yields || other.yields);
  }
}
