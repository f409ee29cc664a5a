package dev.gyre.explore.suite;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.world.World;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Watches a stage's loop for the stretch that is under way, and knows which timers are armed. */
final class Lookout implements Observer {
  private final Set<Timer> timers = new LinkedHashSet<>();
  private final Supplier<Stretch> stretch;
  private final Duration reach;

  /** Those of the world that the loop is in now. */
  Observer others = new Observer() {};

  /** A timer that is further off than {@code reach} cannot be overtaken. */
  Lookout(Supplier<Stretch> stretch, Duration reach) {
    this.stretch = stretch;
    this.reach = reach;
  }

  /** Notes what a stretch that begins now inherits. */
  void noteLeftovers(EventLoop loop) {
    Duration now = Duration.ofNanos(loop.clock().elapsed());
    timers.forEach(timer -> noteTimer(timer.armedAt().plus(timer.delay()).minus(now)));
    stretch.get().isFixed &= loop.resources().operations().isEmpty();
  }

  private void noteTimer(Duration dueIn) {
    stretch.get().isFixed &= dueIn.compareTo(reach) > 0;
  }

  /** Has the loop cancel the intervals, or all timers. Returns whether there are any. */
  boolean cancelTimers(boolean all, World.Events events) {
    List<Timer> left = timers.stream().filter(timer -> all || timer.repeats()).toList();
    if (!left.isEmpty()) {
      events.ready(() -> left.forEach(Timer::cancel));
    }
    return !left.isEmpty();
  }

  @Override
  public void waiting(Task task) {
    if (task instanceof Timer timer) {
      timers.add(timer);
      noteTimer(timer.delay());
    } else {
      stretch.get().isFixed = false;
    }
    others.waiting(task);
  }

  @Override
  public void enqueued(Task task) {
    others.enqueued(task);
  }

  @Override
  public void began(Task task) {
    if (task instanceof Timer timer) {
      timers.remove(timer);
    }
    stretch.get().ran(task);
    others.began(task);
  }

  @Override
  public void ended(Task task) {
    others.ended(task);
  }

  @Override
  public void cancelled(Task task) {
    if (task instanceof Timer timer) {
      timers.remove(timer);
    }
    others.cancelled(task);
  }
}
