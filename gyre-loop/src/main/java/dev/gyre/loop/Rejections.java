package dev.gyre.loop;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Rejected promises that have no handler. They are reported once the nextTick and promise queues
 * are both empty, since any callback before then may still add one.
 */
public final class Rejections {
  /** One rejected promise, of any promise implementation. */
  public abstract static class Rejection {
    private boolean reported;

    /** Called when the queues ran dry and the promise still had no handler. */
    protected abstract void unhandled();

    /** Called when the promise got a handler after {@link #unhandled}. */
    protected void handledLate() {}
  }

  private final Dispatcher dispatcher;
  private final Set<Rejection> unhandled = new LinkedHashSet<>();
  private final ArrayDeque<Rejection> handledLate = new ArrayDeque<>();

  Rejections(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  /** Notes that a promise was rejected with no handler. */
  public void rejected(Rejection rejection) {
    dispatcher.checkThread();
    unhandled.add(rejection);
  }

  /** Notes that such a promise got its first handler. */
  public void handled(Rejection rejection) {
    dispatcher.checkThread();
    if (!unhandled.remove(rejection) && rejection.reported) {
      handledLate.add(rejection);
    }
  }

  boolean isEmpty() {
    return unhandled.isEmpty() && handledLate.isEmpty();
  }

  /** Reports one batch. Returns false if a hook threw, which drops the rest, as in Node. */
  boolean report() {
    for (Rejection late = handledLate.poll(); late != null; late = handledLate.poll()) {
      if (!dispatcher.run(new Job(Queue.HOOK, late::handledLate))) {
        return false;
      }
    }
    List<Rejection> batch = List.copyOf(unhandled);
    // Clearing costs the set's capacity, which one large batch would make every later one pay.
    batch.forEach(unhandled::remove);
    for (Rejection rejection : batch) {
      rejection.reported = true;
      if (!dispatcher.run(new Job(Queue.HOOK, rejection::unhandled))) {
        return false;
      }
    }
    return true;
  }
}
