package dev.gyre.loop.search;

import dev.gyre.loop.steering.Token;
import java.util.List;
import java.util.Map;

/**
 * One order that a program can take, as its departures from the default. The numberings are part of
 * the {@link Token} format.
 *
 * @param departures which of the run's choices about operations and the main script go the other
 *     way, counted from 1, in ascending order
 * @param delays how many milliseconds late the clock is at which of its moments, counted from 1
 * @param rareDepartures as {@code departures}, among the choices that most runs never need: about
 *     files with two names, posts from submitted work, and memory that work shares
 */
public record Schedule(
    List<Integer> departures, Map<Integer, Long> delays, List<Integer> rareDepartures) {
  /** What virtual time does. */
  public static final Schedule DEFAULT = new Schedule(List.of(), Map.of());

  public Schedule {
    departures = List.copyOf(departures);
    delays = Map.copyOf(delays);
    rareDepartures = List.copyOf(rareDepartures);
  }

  public Schedule(List<Integer> departures, Map<Integer, Long> delays) {
    this(departures, delays, List.of());
  }
}
