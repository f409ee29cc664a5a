package dev.gyre.trace.record;

import dev.gyre.loop.Phase;
import dev.gyre.trace.Event;
import dev.gyre.trace.Event.Change;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The events that are kept: all of them, or those of the last so many callbacks. */
final class Log {
  /** A loop may turn, and a callback may set and clear timers, for as long as it likes. */
  private static final int EVENTS_PER_CALLBACK = 16;

  private static final int SPARE_EVENTS = 1000;

  private final ArrayDeque<Event> events = new ArrayDeque<>();
  private final long mostCallbacks;
  private final long mostEvents;
  private Event.PhaseBegan phaseBefore = new Event.PhaseBegan(Phase.MAIN, 0, 0, null);
  private long callbacks;
  private long dropped;

  Log(int mostCallbacks) {
    this.mostCallbacks = mostCallbacks;
    mostEvents = (long) mostCallbacks * EVENTS_PER_CALLBACK + SPARE_EVENTS;
  }

  void add(Event event) {
    events.add(event);
    if (isBeginning(event)) {
      callbacks++;
    }
    while (callbacks > mostCallbacks || events.size() > mostEvents) {
      dropFirst();
    }
  }

  private static boolean isBeginning(Event event) {
    return event instanceof Event.Changed changed && changed.change() == Change.BEGIN;
  }

  private void dropFirst() {
    Event first = events.remove();
    if (first instanceof Event.PhaseBegan began) {
      phaseBefore = began;
    } else if (isBeginning(first)) {
      callbacks--;
      dropped++;
    }
  }

  void clear() {
    while (!events.isEmpty()) {
      dropFirst();
    }
  }

  /** Returns the phase in which the first event happened, unless that event begins one. */
  Event.PhaseBegan phaseBefore() {
    return phaseBefore;
  }

  /** Returns how many callbacks began in the events that are gone. */
  long dropped() {
    return dropped;
  }

  List<Event> events() {
    return new ArrayList<>(events);
  }
}
