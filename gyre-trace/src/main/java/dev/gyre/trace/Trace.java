package dev.gyre.trace;

import java.util.List;
import java.util.stream.IntStream;

/**
 * All that one run did.
 *
 * @param entry the name of the main script
 * @param sources the program's own sources that ran, the first to run first
 * @param events in the order they happened; the last is the {@link Event.Exit}
 * @param loops the workers, the children that are Gyre, and a pool's further runtimes
 * @param dropped how many callbacks ran before the first that it holds
 */
public record Trace(
    String entry,
    boolean virtualTime,
    List<Source> sources,
    List<Event> events,
    Summary summary,
    List<Loop> loops,
    long dropped) {
  /** A further loop, such as "worker 1". Its times are on the first loop's clock. */
  public record Loop(String name, Trace trace) {}

  /** A source, named from the folder that the program started in. */
  public record Source(String name, String text) {}

  /**
   * A line of a source.
   *
   * @param source an index into {@link #sources}
   */
  public record Place(int source, int line) {}

  public Trace(String entry, boolean virtualTime, List<Source> sources, List<Event> events) {
    this(entry, virtualTime, sources, events, Summary.NONE, List.of(), 0);
  }

  public Trace withEvents(List<Event> others) {
    return new Trace(entry, virtualTime, sources, others, summary, loops, dropped);
  }

  public Trace withLoops(List<Loop> others) {
    return new Trace(entry, virtualTime, sources, events, summary, List.copyOf(others), dropped);
  }

  /** Returns the index of the first {@link Event.Delayed}, or -1 in the default schedule. */
  public int firstDelay() {
    return IntStream.range(0, events.size())
        .filter(index -> events.get(index) instanceof Event.Delayed)
        .findFirst()
        .orElse(-1);
  }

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
