package dev.gyre.loop.search;

import java.util.List;
import java.util.Map;

/**
 * One way that a run can go, as its departures from the default. Each is counted from 1 along the
 * run, so it fits only the very same program. A version 1 token holds the first two.
 *
 * @param departures which of the run's choices about operations and the main script go the other
 *     way, in ascending order
 * @param delays how many milliseconds late the clock is at which of its moments
 * @param rareDepartures as {@code departures}, among the choices that most runs never need: about
 *     files with two names, posts from submitted work, and memory that work shares
 * @param waits how many milliseconds the loop spends in which of its waits with no timer armed
 */
public record Schedule(
    List<Integer> departures,
    Map<Integer, Long> delays,
    List<Integer> rareDepartures,
    Map<Integer, Long> waits) {

  /** What virtual time does. */
  public static final Schedule DEFAULT = new Schedule(List.of(), Map.of());

  public Schedule {
    departures = List.copyOf(departures);
    delays = Map.copyOf(delays);
    rareDepartures = List.copyOf(rareDepartures);
    waits = Map.copyOf(waits);
  }

  public Schedule(List<Integer> departures, Map<Integer, Long> delays) {
    this(departures, delays, List.of(), Map.of());
  }

  /** Returns how many departures there are, of all kinds. */
  public int size() {
    return departures.size() + delays.size() + rareDepartures.size() + waits.size();
  }
}
