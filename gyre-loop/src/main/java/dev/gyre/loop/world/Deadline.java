package dev.gyre.loop.world;

/**
 * When the next timer is due, on both scales of a {@link Clock}.
 *
 * @param order milliseconds, as {@link Clock#order} counts them
 * @param elapsed nanoseconds, as {@link Clock#elapsed} counts them
 * @param latest the true time at which any wait must end, because the clock {@linkplain
 *     Clock#hasDebt has a debt} and some timer may be overdue by then
 */
public record Deadline(long order, long elapsed, long latest) {
  /** A deadline on a clock that has no debt. */
  public Deadline(long order, long elapsed) {
    this(order, elapsed, Long.MAX_VALUE);
  }
}
