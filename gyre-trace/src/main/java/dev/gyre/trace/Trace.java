package dev.gyre.trace;

import java.util.List;

/**
 * All that one run did.
 *
 * @param entry the name of the main script
 * @param sources the program's own sources that ran, the first to run first
 * @param events in the order they happened; the last is the {@link Event.Exit}
 */
public record Trace(String entry, boolean virtualTime, List<Source> sources, List<Event> events) {
  /** A source, named from the folder that the program started in. */
  public record Source(String name, String text) {}

  /**
   * A line of a source.
   *
   * @param source an index into {@link #sources}
   */
  public record Place(int source, int line) {}

  /** Returns how the run ended. */
  public Event.Exit exit() {
    return (Event.Exit) events.get(events.size() - 1);
  }

  /** Returns a place as people name it: "line 3" if there is one source, or else "lib.js:3". */
  public static String describe(Place place, List<Source> sources) {
    return (sources.size() == 1 ? "line " : sources.get(place.source()).name() + ":")
        + place.line();
  }
}
