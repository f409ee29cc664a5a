package dev.gyre.explore.narration;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.world.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** When each armed timer is due, and since when each operation is under way, in milliseconds. */
final class Agenda implements Observer {
  /** The start of an operation, and its place among all that were submitted. */
  record Start(long millis, long number) {}

  private static final int MOST_OUT_OF_REACH = 1_000;

  final Map<Timer, Long> due = new LinkedHashMap<>();
  final Map<Task, Start> starts = new HashMap<>();

  /** The timers that some operation could not have outlasted within the bound. */
  final Set<Timer> outOfReach = new LinkedHashSet<>();

  private final Map<Timer, Long> far = new LinkedHashMap<>();
  private final Clock clock;
  private final long bound;
  private final Predicate<Timer> isOfInterest;
  private long submitted;
  private @Nullable Task running;

  /** An interval counts from the start of its callback, which a stall can put off. */
  long runningSince;

  Agenda(Clock clock, long bound, Predicate<Timer> isOfInterest) {
    this.isOfInterest = isOfInterest;
    this.clock = clock;
    this.bound = bound;
  }

  long now() {
    return clock.elapsed() / 1_000_000;
  }

  @Override
  public void waiting(Task task) {
    if (task instanceof Timer timer) {
      long millis = timer.delay().toMillis();
      long at = (timer.repeats() && timer.equals(running) ? runningSince : now()) + millis;
      due.put(timer, at);
      if (millis > bound && outOfReach.size() + far.size() < MOST_OUT_OF_REACH) {
        far.put(timer, at);
      }
    } else {
      starts.put(task, new Start(now(), ++submitted));
    }
  }

  @Override
  public void enqueued(Task task) {
    Start start = task instanceof Operation ? starts.get(task) : null;
    if (start != null) {
      far.forEach(
          (timer, at) -> {
            if (at - start.millis() > bound && isOfInterest.test(timer)) {
              outOfReach.add(timer);
            }
          });
      far.keySet().removeIf(outOfReach::contains);
    }
  }

  @Override
  public void began(Task task) {
    cancelled(task);
    running = task;
    runningSince = now();
  }

  @Override
  public void cancelled(Task task) {
    if (task instanceof Timer timer) {
      due.remove(timer);
      far.remove(timer);
    } else {
      starts.remove(task);
    }
  }
}
