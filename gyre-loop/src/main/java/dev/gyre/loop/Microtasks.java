package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.function.Predicate;

/** The nextTick queue and the promise queue, which drain after every callback of every phase. */
final class Microtasks {
  private final ArrayDeque<Runnable> ticks = new ArrayDeque<>();
  private final ArrayDeque<Runnable> promiseJobs = new ArrayDeque<>();
  private final Dispatcher dispatcher;
  private final Rejections rejections;

  Microtasks(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
    this.rejections = new Rejections(dispatcher);
  }

  /** Returns false if a tick or a rejection hook threw, which abandons the drain. */
  boolean drain() {
    while (true) {
      if (!runTicks()) {
        return false;
      }
      runPromiseJobs();
      if (ticks.isEmpty()) {
        if (rejections.isEmpty()) {
          return true;
        }
        if (!rejections.report()) {
          return false;
        }
      }
    }
  }

  /** Runs one callback, then drains. A throw leaves its ticks for a later drain. */
  void runAndDrain(Task task) {
    if (dispatcher.run(task)) {
      drain();
    }
  }

  /** As {@link #runAndDrain(Task)}, for a callback that no observer is to hear of. */
  void runAndDrain(Runnable callback) {
    if (dispatcher.run(callback)) {
      drain();
    }
  }

  private boolean runTicks() {
    for (Runnable tick = ticks.poll(); tick != null; tick = ticks.poll()) {
      if (!dispatcher.run(tick)) {
        return false;
      }
    }
    return true;
  }

  void runPromiseJobs() {
    for (Runnable job = promiseJobs.poll(); job != null; job = promiseJobs.poll()) {
      dispatcher.run(job);
    }
  }

  void addTick(Runnable callback) {
    ticks.add(dispatcher.observed(Queue.NEXT_TICK, requireNonNull(callback, "callback")));
  }

  void addPromiseJob(Runnable callback) {
    promiseJobs.add(dispatcher.observed(Queue.PROMISE, requireNonNull(callback, "callback")));
  }

  void cancel(Predicate<Object> isUnwanted) {
    ticks.removeIf(tick -> dispatcher.cancelIf(tick, isUnwanted));
    promiseJobs.removeIf(job -> dispatcher.cancelIf(job, isUnwanted));
  }

  int ticks() {
    return ticks.size();
  }

  int promiseJobs() {
    return promiseJobs.size();
  }

  Rejections rejections() {
    return rejections;
  }
}
