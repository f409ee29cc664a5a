package dev.gyre.trace.record;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gyre.loop.Handle;
import dev.gyre.loop.Immediate;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.trace.Event;
import dev.gyre.trace.summary.Ranking;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The callbacks that have yet to run, and the open handles. */
final class Backlog {
  static final Event.Alive NOTHING = new Event.Alive(null, null);

  private static final List<Queue> BEFORE_HANDLES = List.of(Queue.IO, Queue.CHECK, Queue.CLOSE);

  // These run about in the order in which they came, and so need no hashing.
  private final ArrayDeque<Scheduled> ticks = new ArrayDeque<>();
  private final ArrayDeque<Scheduled> promiseJobs = new ArrayDeque<>();
  private final ArrayDeque<Scheduled> news = new ArrayDeque<>();

  private final Map<Task, Scheduled> timers = new LinkedHashMap<>();
  private final Map<Queue, Map<Task, Scheduled>> lists = new EnumMap<>(Queue.class);
  private final Map<Handle, @Nullable Origin> handles = new LinkedHashMap<>();
  private int sweepAt = 64;

  /** The task or the handle that {@link #keepsAlive} named last. */
  private @Nullable Object keeper;

  private @Nullable Scheduled kept;
  private boolean hasGrown;

  private @Nullable ArrayDeque<Scheduled> lineOf(Task task) {
    return task instanceof Operation ? null : line(task.queue());
  }

  private @Nullable ArrayDeque<Scheduled> line(Queue queue) {
    if (queue == Queue.NEXT_TICK) {
      return ticks;
    }
    return queue == Queue.PROMISE ? promiseJobs : queue == Queue.IO ? news : null;
  }

  private Map<Task, Scheduled> list(Queue queue) {
    return queue == Queue.TIMERS
        ? timers
        : lists.computeIfAbsent(queue, first -> new LinkedHashMap<>());
  }

  void add(Task task, Scheduled callback) {
    hasGrown |= !callback.isMicrotask();
    ArrayDeque<Scheduled> line = lineOf(task);
    if (line != null) {
      callback.task = task;
      line.add(callback);
    } else {
      list(task.queue()).put(task, callback);
    }
  }

  void add(Handle handle, @Nullable Origin origin) {
    hasGrown = true;
    if (handles.size() >= sweepAt) {
      handles.keySet().removeIf(old -> !old.isOpen());
      sweepAt = Math.max(sweepAt, 2 * handles.size());
    }
    handles.put(handle, origin);
  }

  @Nullable Origin originOf(Handle handle) {
    return handles.get(handle);
  }

  /** Returns the callback of a timer or an operation that waits. */
  @Nullable Scheduled waiting(Task task) {
    return task instanceof Timer || task instanceof Operation ? list(task.queue()).get(task) : null;
  }

  @Nullable Scheduled find(Task task) {
    ArrayDeque<Scheduled> line = lineOf(task);
    return line == null ? list(task.queue()).get(task) : search(line, task);
  }

  private static @Nullable Scheduled search(ArrayDeque<Scheduled> line, Task task) {
    for (Scheduled callback : line) {
      if (callback.task == task) {
        return callback;
      }
    }
    return null;
  }

  /** Removes a task that is there, and returns its callback. */
  Scheduled take(Task task) {
    ArrayDeque<Scheduled> line = lineOf(task);
    if (line == null) {
      return requireNonNull(list(task.queue()).remove(task));
    }
    Scheduled callback = line.remove();
    if (callback.task != task) {
      line.addFirst(callback);
      callback = requireNonNull(search(line, task));
      line.remove(callback);
    }
    callback.task = null;
    return callback;
  }

  /** Returns the callbacks that wait for a queue or in it. */
  List<Scheduled> of(Queue queue) {
    List<Scheduled> callbacks = new ArrayList<>(list(queue).values());
    callbacks.addAll(requireNonNullElse(line(queue), List.of()));
    return callbacks;
  }

  List<Scheduled> all() {
    List<Scheduled> callbacks = new ArrayList<>();
    for (Queue queue : Queue.values()) {
      callbacks.addAll(of(queue));
    }
    return callbacks;
  }

  /**
   * Returns one thing that keeps the loop alive. Listing them all would cost each turn too much.
   */
  Event.@Nullable Alive keepsAlive() {
    keeper = null;
    hasGrown = false;
    for (Queue queue : BEFORE_HANDLES) {
      Event.Alive alive = keepsAlive(queue);
      if (alive != null) {
        return alive;
      }
    }
    Event.Alive handle = handleWithRef();
    return handle != null ? handle : keepsAlive(Queue.TIMERS);
  }

  /** Returns what takes over if that one thing no longer does, and otherwise null. */
  Event.@Nullable Alive nextKeeper() {
    boolean hadOne = keeper != null;
    boolean holds =
        keeper instanceof Handle handle
            ? handle.isOpen() && handle.hasRef()
            : keeper instanceof Task task ? isKeeper(task) : !hasGrown;
    if (holds) {
      return null;
    }
    Event.Alive next = keepsAlive();
    return next == null && hadOne ? NOTHING : next;
  }

  /** An interval that has run is the same task, and another callback. */
  private boolean isKeeper(Task task) {
    return hasRef(task) && find(task) == kept;
  }

  private Event.@Nullable Alive keepsAlive(Queue queue) {
    Scheduled next = queue == Queue.IO ? news.peek() : null;
    if (next != null) {
      return keep(requireNonNull(next.task), next);
    }
    Map<Task, Scheduled> tasks = list(queue);
    for (int left = tasks.size(); left > 0; left--) {
      Map.Entry<Task, Scheduled> first = tasks.entrySet().iterator().next();
      if (hasRef(first.getKey())) {
        return keep(first.getKey(), first.getValue());
      }
      // To the back, so that the next turn need not pass it again.
      tasks.put(first.getKey(), tasks.remove(first.getKey()));
    }
    return null;
  }

  private Event.Alive keep(Task task, Scheduled callback) {
    keeper = task;
    kept = callback;
    return new Event.Alive(callback, null);
  }

  private static boolean hasRef(Task task) {
    if (task instanceof Operation<?> operation) {
      return !operation.kind().footprint().isMessage();
    }
    return task instanceof Timer timer
        ? timer.hasRef()
        : !(task instanceof Immediate immediate) || immediate.hasRef();
  }

  Event.@Nullable Alive handleWithRef() {
    for (int left = handles.size(); left > 0; left--) {
      Handle first = handles.keySet().iterator().next();
      Origin origin = handles.get(first);
      if (first.isOpen() && first.hasRef()) {
        keeper = first;
        return new Event.Alive(null, first.name(), origin == null ? null : origin.place);
      }
      handles.remove(first);
      if (first.isOpen()) {
        handles.put(first, origin);
      }
    }
    return null;
  }

  /** Returns all that keeps the loop alive, with the ids that the trace gives its callbacks. */
  Ranking alive(Function<Scheduled, @Nullable Integer> ids) {
    Ranking alive = new Ranking();
    handles.forEach(
        (handle, origin) -> {
          if (handle.isOpen() && handle.hasRef()) {
            String by =
                origin == null || origin.callee.isEmpty() ? "" : " by " + origin.callee + "()";
            alive.add(
                handle.name(),
                ", opened" + by + " at ",
                origin == null ? null : origin.place,
                1,
                null);
          }
        });
    // A built-in's own ticks are over in a moment.
    Stream.of(ticks, promiseJobs, news)
        .flatMap(ArrayDeque::stream)
        .filter(callback -> callback.function != null)
        .forEach(callback -> alive.add(callback, 1, ids.apply(callback)));
    for (Queue queue : Queue.values()) {
      list(queue)
          .forEach(
              (task, callback) -> {
                if (hasRef(task)) {
                  alive.add(callback, 1, ids.apply(callback));
                }
              });
    }
    return alive;
  }
}
