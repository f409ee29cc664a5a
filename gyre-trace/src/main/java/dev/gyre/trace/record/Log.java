package dev.gyre.trace.record;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Phase;
import dev.gyre.trace.Event;
import dev.gyre.trace.Event.Change;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The events that are kept: all of them, or those of the last so many callbacks. Most are kept as
 * their parts, so that adding one makes no object. The old ones go in batches, when it is full.
 */
final class Log {
  /** A loop may turn, and a callback may set and clear timers, for as long as it likes. */
  private static final int EVENTS_PER_CALLBACK = 16;

  private static final int SPARE_EVENTS = 1000;
  private static final int FIRST_CAPACITY = 256;
  private static final Change[] CHANGES = Change.values();
  private static final byte WHOLE = -1;

  @SuppressWarnings("EnumOrdinal") // It is read back only here.
  private static final byte BEGIN = (byte) Change.BEGIN.ordinal();

  private final long mostCallbacks;
  private final long mostEvents;

  /** An event, or the callback that changed. The length is a power of two. */
  private @Nullable Object[] items = new Object[FIRST_CAPACITY];

  private byte[] changes = new byte[FIRST_CAPACITY];
  private long[] times = new long[FIRST_CAPACITY];
  private int first;
  private int size;
  private Event.PhaseBegan phaseBefore = new Event.PhaseBegan(Phase.MAIN, 0, 0, null);
  private long callbacks;
  private long dropped;

  Log(int mostCallbacks) {
    this.mostCallbacks = mostCallbacks;
    mostEvents = (long) mostCallbacks * EVENTS_PER_CALLBACK + SPARE_EVENTS;
  }

  /** The beginning of a callback must come by its parts, to be counted. */
  void add(Event event) {
    add(event, WHOLE, 0);
  }

  @SuppressWarnings("EnumOrdinal") // It is read back only here.
  void add(Change change, Scheduled callback, long time) {
    add(callback, (byte) change.ordinal(), time);
    callbacks += change == Change.BEGIN ? 1 : 0;
  }

  private void add(Object item, byte change, long time) {
    if (size == items.length) {
      makeRoom();
    }
    int at = (first + size++) & (items.length - 1);
    items[at] = item;
    changes[at] = change;
    times[at] = time;
  }

  private void makeRoom() {
    trim();
    if (size > items.length - items.length / 16) {
      grow();
    }
  }

  private void trim() {
    while (callbacks > mostCallbacks || size > mostEvents) {
      dropFirst();
    }
  }

  /** What had wrapped round to the start moves to the new half. */
  private void grow() {
    int length = items.length;
    items = Arrays.copyOf(items, 2 * length);
    changes = Arrays.copyOf(changes, 2 * length);
    times = Arrays.copyOf(times, 2 * length);
    System.arraycopy(items, 0, items, length, first);
    System.arraycopy(changes, 0, changes, length, first);
    System.arraycopy(times, 0, times, length, first);
    Arrays.fill(items, 0, first, null);
  }

  private void dropFirst() {
    if (changes[first] == WHOLE) {
      phaseBefore = items[first] instanceof Event.PhaseBegan began ? began : phaseBefore;
    } else if (changes[first] == BEGIN) {
      callbacks--;
      dropped++;
    }
    first = (first + 1) & (items.length - 1);
    size--;
  }

  void clear() {
    while (size > 0) {
      dropFirst();
    }
  }

  /** Returns the phase in which the first event happened, unless that event begins one. */
  Event.PhaseBegan phaseBefore() {
    trim();
    return phaseBefore;
  }

  /** Returns how many callbacks began in the events that are gone. */
  long dropped() {
    trim();
    return dropped;
  }

  List<Event> events() {
    trim();
    List<Event> events = new ArrayList<>(size + 1);
    for (int count = 0; count < size; count++) {
      int at = (first + count) & (items.length - 1);
      Object item = requireNonNull(items[at]);
      events.add(
          item instanceof Event event
              ? event
              : new Event.Changed(CHANGES[changes[at]], (Scheduled) item, times[at]));
    }
    return events;
  }
}
