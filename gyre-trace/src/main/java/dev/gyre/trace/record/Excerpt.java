package dev.gyre.trace.record;

import static java.util.Objects.requireNonNull;

import dev.gyre.trace.Callback;
import dev.gyre.trace.Event;
import dev.gyre.trace.Event.Change;
import dev.gyre.trace.summary.Stored;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes the latest events of a run into those of a whole trace: each callback is scheduled before
 * it is named, ends if it began, and has no cause outside. They are copies, so the run may go on.
 */
final class Excerpt {
  private final List<Event> events = new ArrayList<>();
  private final TreeMap<Long, Scheduled> members = new TreeMap<>();

  /** The first thing that becomes of each callback. */
  private final Map<Long, Change> firsts = new HashMap<>();

  private final Map<Long, Stored> copies = new HashMap<>();
  private final ArrayDeque<Callback> running = new ArrayDeque<>();
  private int depth;

  Excerpt(Log log, List<Scheduled> backlog, long now) {
    List<Event> kept = log.events();
    long start = now;
    for (Event event : kept) {
      if (event instanceof Event.Changed changed) {
        start = Math.min(start, changed.time());
        Scheduled callback = (Scheduled) changed.callback();
        if (changed.change() != Change.END) {
          members.put(callback.number, callback);
          firsts.putIfAbsent(callback.number, changed.change());
        }
      } else if (event instanceof Event.PhaseBegan began) {
        start = Math.min(start, began.time());
      }
    }
    backlog.forEach(callback -> members.put(callback.number, callback));
    int id = members.containsKey(0L) ? 0 : 1;
    for (Scheduled callback : members.values()) {
      copies.put(callback.number, Stored.of(callback, id++, copies.get(callback.causeNumber)));
    }
    boolean beginsAPhase =
        log.dropped() == 0 && !kept.isEmpty() && kept.get(0) instanceof Event.PhaseBegan;
    if (!beginsAPhase) {
      Event.PhaseBegan phase = log.phaseBefore();
      events.add(new Event.PhaseBegan(phase.phase(), phase.turn(), start, null));
    }
    for (Scheduled callback : members.values()) {
      announce(callback, start);
    }
    kept.forEach(this::copy);
    while (!running.isEmpty()) {
      for (; depth > 0; depth--) {
        events.add(new Event.Returned());
      }
      events.add(new Event.Changed(Change.END, running.pop(), now));
    }
  }

  List<Event> events() {
    return events;
  }

  @Nullable Callback copyOf(@Nullable Callback callback) {
    return callback instanceof Scheduled known ? copies.get(known.number) : null;
  }

  /** Tells what became of a callback before the first event. */
  private void announce(Scheduled callback, long start) {
    Change first = firsts.get(callback.number);
    if (!callback.isQueued() || first == Change.WAIT) {
      return;
    }
    Callback copy = requireNonNull(copyOf(callback));
    if (callback.waits()) {
      events.add(new Event.Changed(Change.WAIT, copy, callback.scheduledTime));
    }
    if (first != Change.ENQUEUE && callback.isReady) {
      events.add(new Event.Changed(Change.ENQUEUE, copy, start));
    }
  }

  private void copy(Event event) {
    if (event instanceof Event.Changed changed) {
      changed(changed);
    } else if (event instanceof Event.PhaseBegan began) {
      events.add(
          new Event.PhaseBegan(began.phase(), began.turn(), began.time(), copy(began.alive())));
    } else if (event instanceof Event.Output output) {
      events.add(
          new Event.Output(
              output.stderr(), output.text(), copyOf(output.callback()), output.time()));
    } else if (event instanceof Event.Failed failed) {
      events.add(
          new Event.Failed(
              failed.rejection(),
              failed.message(),
              failed.place(),
              copyOf(failed.callback()),
              failed.time(),
              failed.handled()));
    } else if (event instanceof Event.Delayed delayed) {
      events.add(new Event.Delayed(delayed.text(), copyOf(delayed.callback()), delayed.time()));
    } else {
      depth += event instanceof Event.Called ? 1 : event instanceof Event.Returned ? -1 : 0;
      events.add(event);
    }
  }

  private void changed(Event.Changed changed) {
    Callback callback = copyOf(changed.callback());
    if (callback == null || (changed.change() == Change.END && running.isEmpty())) {
      return;
    } else if (changed.change() == Change.BEGIN) {
      running.push(callback);
    } else if (changed.change() == Change.END) {
      running.pop();
    }
    events.add(
        new Event.Changed(changed.change(), callback, changed.time(), copy(changed.alive())));
  }

  private Event.@Nullable Alive copy(Event.@Nullable Alive alive) {
    if (alive == null || alive.callback() == null) {
      return alive;
    }
    Callback callback = copyOf(alive.callback());
    return callback == null ? null : new Event.Alive(callback, null);
  }
}
