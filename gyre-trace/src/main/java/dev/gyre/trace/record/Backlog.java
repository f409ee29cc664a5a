package dev.gyre.trace.record;

import dev.gyre.loop.Handle;
import dev.gyre.loop.Immediate;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.trace.Event;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The callbacks that have yet to run, and the open handles. */
final class Backlog {
  private final Map<Queue, Map<Task, Scheduled>> queues = new EnumMap<>(Queue.class);
  private final ArrayDeque<Handle> handles = new ArrayDeque<>();

  private Map<Task, Scheduled> tasks(Queue queue) {
    return queues.computeIfAbsent(queue, first -> new LinkedHashMap<>());
  }

  void add(Task task, Scheduled callback) {
    tasks(task.queue()).put(task, callback);
  }

  void add(Handle handle) {
    handles.add(handle);
  }

  @Nullable Scheduled find(Task task) {
    return tasks(task.queue()).get(task);
  }

  @Nullable Scheduled remove(Task task) {
    return tasks(task.queue()).remove(task);
  }

  /** Returns the callbacks that wait for a queue or in it. */
  Collection<Scheduled> of(Queue queue) {
    return tasks(queue).values();
  }

  int size() {
    return queues.values().stream().mapToInt(Map::size).sum();
  }

  /**
   * Returns one thing that keeps the loop alive. Listing them all would cost each turn too much.
   */
  Event.@Nullable Alive keepsAlive() {
    for (Queue queue : List.of(Queue.IO, Queue.CHECK, Queue.CLOSE)) {
      Event.Alive alive = keepsAlive(queue);
      if (alive != null) {
        return alive;
      }
    }
    Handle handle = handleWithRef();
    return handle != null ? new Event.Alive(null, handle.name()) : keepsAlive(Queue.TIMERS);
  }

  private Event.@Nullable Alive keepsAlive(Queue queue) {
    Map<Task, Scheduled> tasks = tasks(queue);
    for (int left = tasks.size(); left > 0; left--) {
      Task first = tasks.keySet().iterator().next();
      if (hasRef(first)) {
        return new Event.Alive(tasks.get(first), null);
      }
      // To the back, so that the next turn need not pass it again.
      tasks.put(first, tasks.remove(first));
    }
    return null;
  }

  private static boolean hasRef(Task task) {
    return task instanceof Timer timer
        ? timer.hasRef()
        : !(task instanceof Immediate immediate) || immediate.hasRef();
  }

  @Nullable Handle handleWithRef() {
    for (int left = handles.size(); left > 0; left--) {
      Handle first = handles.element();
      if (first.isOpen() && first.hasRef()) {
        return first;
      }
      handles.remove();
      if (first.isOpen()) {
        handles.add(first);
      }
    }
    return null;
  }
}
