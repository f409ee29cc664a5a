package dev.gyre.explore.suite;

import dev.gyre.loop.Handle;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Phase;
import dev.gyre.loop.Task;

/** Tells a recording of all that a loop does, and {@code both} of what a search needs too. */
record Recorded(Observer recording, Observer both) implements Observer {
  @Override
  public void phase(Phase phase, long turn) {
    recording.phase(phase, turn);
  }

  @Override
  public void threw(Task task, Throwable thrown) {
    recording.threw(task, thrown);
  }

  @Override
  public void opened(Handle handle) {
    recording.opened(handle);
  }

  @Override
  public void serving(Handle handle) {
    recording.serving(handle);
  }

  @Override
  public void waiting(Task task) {
    both.waiting(task);
  }

  @Override
  public void enqueued(Task task) {
    both.enqueued(task);
  }

  @Override
  public void began(Task task) {
    both.began(task);
  }

  @Override
  public void ended(Task task) {
    both.ended(task);
  }

  @Override
  public void cancelled(Task task) {
    both.cancelled(task);
  }
}
