package dev.gyre.loop.world;

/**
 * When the next timer is due, on both scales of a {@link Clock}.
 *
 * @param order milliseconds, as {@link Clock#order} counts them
 * @param elapsed nanoseconds, as {@link Clock#elapsed} counts them
 */
public record Deadline(long order, long elapsed) {}
