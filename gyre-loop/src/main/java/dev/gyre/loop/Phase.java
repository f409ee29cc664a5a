package dev.gyre.loop;

/** Where the loop is. A turn is {@link #PENDING} to {@link #TIMERS}, in this order. */
public enum Phase {
  MAIN,
  PENDING,
  POLL,
  CHECK,
  CLOSE,
  TIMERS,
  BEFORE_EXIT,
  EXIT
}
