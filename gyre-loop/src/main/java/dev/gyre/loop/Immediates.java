package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;

/** The check phase. It runs the immediates that were queued when it began. */
final class Immediates {
  private final ArrayDeque<Immediate> queue = new ArrayDeque<>();
  private final Dispatcher dispatcher;
  private final Microtasks microtasks;
  private Runnable housekeeping = () -> {};
  private int refs;

  Immediates(Dispatcher dispatcher, Microtasks microtasks) {
    this.dispatcher = dispatcher;
    this.microtasks = microtasks;
  }

  void runBatch() {
    dispatcher.enter(Phase.CHECK);
    dispatcher.run(housekeeping);
    // Finishes a drain that a throw cut short in an earlier phase.
    microtasks.drain();
    int left = skipCancelled(queue.size());
    while (left > 0) {
      Immediate immediate = queue.remove();
      retire(immediate);
      if (dispatcher.run(immediate)) {
        microtasks.drain();
        left = skipCancelled(left - 1);
      } else {
        left = skipCancelled(left - 1);
        // When the last of a batch throws, Node starts the next batch in the same phase.
        left = left > 0 ? left : skipCancelled(queue.size());
      }
    }
  }

  /**
   * Drops cancelled immediates from the front of the batch, and returns how many are left in it.
   */
  private int skipCancelled(int batch) {
    int left = batch;
    while (left > 0 && !queue.element().queued) {
      queue.remove();
      left--;
    }
    return left;
  }

  Immediate add(Runnable callback) {
    Immediate immediate = new Immediate(this, requireNonNull(callback, "callback"));
    queue.add(immediate);
    refs++;
    dispatcher.enqueued(immediate);
    return immediate;
  }

  void cancel(Immediate immediate) {
    checkThread();
    if (immediate.queued) {
      retire(immediate);
      dispatcher.cancelled(immediate);
    }
  }

  private void retire(Immediate immediate) {
    immediate.queued = false;
    if (immediate.ref) {
      refs--;
    }
  }

  void setRef(Immediate immediate, boolean ref) {
    checkThread();
    if (immediate.ref != ref && immediate.queued) {
      refs += ref ? 1 : -1;
    }
    immediate.ref = ref;
  }

  void onEachTurn(Runnable hook) {
    housekeeping = hook;
  }

  int size() {
    return queue.size();
  }

  int refs() {
    return refs;
  }

  boolean hasRefs() {
    return refs > 0;
  }

  void checkThread() {
    dispatcher.checkThread();
  }
}
