package dev.gyre.loop.steering;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Task;
import java.util.List;

/** Passes on to several observers what a search needs to hear. */
public record Observers(List<Observer> all) implements Observer {
  @Override
  public void waiting(Task task) {
    for (Observer observer : all) {
      observer.waiting(task);
    }
  }

  @Override
  public void enqueued(Task task) {
    for (Observer observer : all) {
      observer.enqueued(task);
    }
  }

  @Override
  public void began(Task task) {
    for (Observer observer : all) {
      observer.began(task);
    }
  }

  @Override
  public void ended(Task task) {
    for (Observer observer : all) {
      observer.ended(task);
    }
  }

  @Override
  public void cancelled(Task task) {
    for (Observer observer : all) {
      observer.cancelled(task);
    }
  }
}
