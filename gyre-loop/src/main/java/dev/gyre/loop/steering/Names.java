package dev.gyre.loop.steering;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Names each callback after the one that scheduled it, so that it has the same name in every
 * schedule, and keeps a hash of the callbacks that have run. Ticks and promise jobs count as part
 * of the callback that they follow.
 */
final class Names implements Observer {
  private final IdentityHashMap<Task, Long> names = new IdentityHashMap<>();
  private final long mostCallbacks;
  private long callbacks;
  private long current;
  private int children;
  private int readings;
  private int depth;
  private long history;
  private long historyBefore;
  private @Nullable Operation<?> lastOperation;

  Names(long mostCallbacks) {
    this.mostCallbacks = mostCallbacks;
  }

  static long mix(long a, long b) {
    long mixed = (a ^ (a >>> 29)) * 0x9E3779B97F4A7C15L + b + 1;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    return mixed ^ (mixed >>> 32);
  }

  /** Returns a new name for something that the current callback does. */
  long next() {
    return mix(current, ++children);
  }

  /** Names a reading of the clock, without changing the names of anything else. */
  long nextReading() {
    return mix(current, --readings);
  }

  /** Goes on as if the current callback had this name, and were the first. */
  void rename(long name) {
    current = name;
    history = name;
    children = 0;
    readings = 0;
    lastOperation = null;
  }

  /** Notes a choice inside the current callback, which the callback's name does not tell. */
  void note(long choice) {
    history = mix(history, choice);
  }

  long of(Task task) {
    return names.getOrDefault(task, 0L);
  }

  boolean isWaiting(Task task) {
    return names.containsKey(task);
  }

  /** Call it between callbacks. It leaves out the inner steps of larger jobs. */
  long history() {
    if (lastOperation != null && lastOperation.callback().wasInnerStep()) {
      history = historyBefore;
    }
    lastOperation = null;
    return history;
  }

  /** Returns the name of the callback that runs now or ran last. */
  long latest() {
    return current;
  }

  boolean isInCallback() {
    return depth > 0;
  }

  @Override
  public void waiting(Task task) {
    names.put(task, next());
  }

  @Override
  public void enqueued(Task task) {
    if (!isMicrotask(task) && !(task instanceof Timer) && !(task instanceof Operation)) {
      names.put(task, next());
    }
  }

  @Override
  public void cancelled(Task task) {
    names.remove(task);
  }

  @Override
  public void began(Task task) {
    callbacks++;
    checkLimit();
    depth++;
    if (!isMicrotask(task)) {
      historyBefore = history();
      lastOperation = task instanceof Operation<?> operation ? operation : null;
      Long name = names.remove(task);
      current = name == null ? next() : name;
      children = 0;
      readings = 0;
    }
    history = mix(history, current);
  }

  @Override
  public void ended(Task task) {
    depth--;
  }

  void checkLimit() {
    if (callbacks > mostCallbacks) {
      throw new NeverEnds("it was still running after " + mostCallbacks + " callbacks");
    }
  }

  static boolean isMicrotask(Task task) {
    return task.queue() == Queue.NEXT_TICK || task.queue() == Queue.PROMISE;
  }
}
