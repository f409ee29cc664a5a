package dev.gyre.loop;

import java.util.ArrayList;
import java.util.List;

/** The open handles, and the close phase. */
final class Handles {
  private final Dispatcher dispatcher;
  private final Microtasks microtasks;
  private List<Job> closing = new ArrayList<>();
  private boolean phaseOwed;
  private int refs;

  Handles(Dispatcher dispatcher, Microtasks microtasks) {
    this.dispatcher = dispatcher;
    this.microtasks = microtasks;
  }

  /** As in libuv, the handle that was closed last comes first. */
  void runCloseCallbacks() {
    dispatcher.enter(Phase.CLOSE);
    phaseOwed = false;
    if (closing.isEmpty()) {
      return;
    }
    List<Job> batch = closing;
    closing = new ArrayList<>();
    for (int i = batch.size() - 1; i >= 0; i--) {
      microtasks.runAndDrain(batch.get(i));
    }
  }

  Handle open(String name) {
    Handle handle = new Handle(this, name);
    refs++;
    dispatcher.opened(handle);
    return handle;
  }

  void owePhase() {
    phaseOwed = true;
  }

  void addCloseCallback(Runnable callback) {
    Job job = new Job(Queue.CLOSE, callback);
    closing.add(job);
    dispatcher.enqueued(job);
  }

  void addRefs(int change) {
    refs += change;
  }

  boolean hasRefs() {
    return refs > 0;
  }

  boolean hasClosing() {
    return phaseOwed;
  }

  void checkThread() {
    dispatcher.checkThread();
  }
}
