package dev.gyre.loop;

import java.time.Duration;

/**
 * How busy a loop is, by its own clock. Taken on another thread, the numbers may be a moment apart.
 *
 * @param delay how long the loop has gone without looking for new work; zero while it waits
 * @param longestDelay the most that {@code delay} has been
 * @param idle how long it has waited in all
 * @param active how long it has not
 * @param turns how many times it has looked for new work
 * @param ticks how many are queued; likewise {@code promiseJobs} and {@code immediates}
 * @param timers how many are armed
 * @param operations how many are on the worker pool
 */
public record Load(
    Duration delay,
    Duration longestDelay,
    Duration idle,
    Duration active,
    long turns,
    boolean isWaiting,
    int ticks,
    int promiseJobs,
    int immediates,
    int timers,
    int operations) {

  /** Returns the share of its time that the loop has been active, from 0 to 1. */
  public double utilization() {
    return active.isZero() ? 0 : (double) active.toNanos() / active.plus(idle).toNanos();
  }
}
