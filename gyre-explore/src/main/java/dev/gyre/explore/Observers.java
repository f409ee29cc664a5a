package dev.gyre.explore;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Task;
import java.util.List;

/** Passes on to several observers what a search needs to hear. */
record Observers(List<Observer> all) implements Observer {
  @Override
  public void waiting(Task task) {
    all.forEach(observer -> observer.waiting(task));
  }

  @Override
  public void enqueued(Task task) {
    all.forEach(observer -> observer.enqueued(task));
  }

  @Override
  public void began(Task task) {
    all.forEach(observer -> observer.began(task));
  }

  @Override
  public void ended(Task task) {
    all.forEach(observer -> observer.ended(task));
  }

  @Override
  public void cancelled(Task task) {
    all.forEach(observer -> observer.cancelled(task));
  }
}
