package dev.gyre.loop;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The open handles, and the close phase. */
final class Handles {
  private final Dispatcher dispatcher;
  private final Microtasks microtasks;
  private List<Job> closing = new ArrayList<>();
  private final Set<Handle> refs = new LinkedHashSet<>();
  private boolean phaseOwed;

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
    refs.add(handle);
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

  void setRef(Handle handle, boolean ref) {
    if (ref) {
      refs.add(handle);
    } else {
      refs.remove(handle);
    }
  }

  List<String> names() {
    return refs.stream().map(Handle::name).toList();
  }

  boolean hasRefs() {
    return !refs.isEmpty();
  }

  boolean hasClosing() {
    return phaseOwed;
  }

  void checkThread() {
    dispatcher.checkThread();
  }

  void serving(Handle handle) {
    dispatcher.serving(handle);
  }
}
