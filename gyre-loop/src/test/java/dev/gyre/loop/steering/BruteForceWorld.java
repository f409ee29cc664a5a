package dev.gyre.loop.steering;

import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.Deadline;
import dev.gyre.loop.world.Footprint;
import dev.gyre.loop.world.Work;
import dev.gyre.loop.world.World;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The model of what may vary, with nothing left out: every stall at every look at the clock, every
 * effect at every chance, and every delivery at every poll. It shares no code with the search.
 */
final class BruteForceWorld implements World, Clock {
  /** The option taken at each choice, and the number of options there. */
  private final List<int[]> path;

  private final List<Work> underWay = new ArrayList<>();
  private final Set<Work> performed = new HashSet<>();
  private int depth;
  private long now;
  private int stallLeft;

  private BruteForceWorld(List<int[]> path, int stall) {
    this.path = path;
    this.stallLeft = stall;
  }

  /** Returns null if there are more than {@code most} schedules. */
  static <O> Set<O> outcomes(Function<World, O> run, int stall, int most) {
    Set<O> outcomes = new HashSet<>();
    List<int[]> path = new ArrayList<>();
    for (int tried = 0; tried < most; tried++) {
      outcomes.add(run.apply(new BruteForceWorld(path, stall)));
      while (!path.isEmpty() && ++path.get(path.size() - 1)[0] == path.get(path.size() - 1)[1]) {
        path.remove(path.size() - 1);
      }
      if (path.isEmpty()) {
        return outcomes;
      }
    }
    return null;
  }

  private int choose(int options) {
    if (depth == path.size()) {
      path.add(new int[] {0, options});
    }
    return path.get(depth++)[0];
  }

  @Override
  public void submit(Work work) {
    underWay.add(work);
  }

  @Override
  public void beforeBlockingCall(Footprint footprint) {
    while (true) {
      List<Work> waiting = underWay.stream().limit(4).filter(w -> !performed.contains(w)).toList();
      int choice = choose(waiting.size() + 1);
      if (choice == waiting.size()) {
        return;
      }
      waiting.get(choice).perform();
      performed.add(waiting.get(choice));
    }
  }

  @Override
  public void poll(boolean mayWait, Deadline nextTimer, Events events) {
    boolean delivered = false;
    while (!underWay.isEmpty()) {
      int able = Math.min(4, underWay.size());
      int choice = choose(mayWait && nextTimer == null && !delivered ? able : able + 1);
      if (choice == able) {
        break;
      }
      Work work = underWay.get(choice);
      if (performed.add(work)) {
        beforeBlockingCall(Footprint.ANYTHING);
        work.perform();
      }
      underWay.remove(choice);
      events.finished(work);
      delivered = true;
    }
    if (mayWait && nextTimer != null) {
      int wait = (int) Math.max(0, nextTimer.order() - now);
      now += delivered ? choose(wait + 1) : wait;
    }
  }

  @Override
  public long order(long elapsed) {
    int stall = choose(stallLeft + 1);
    stallLeft -= stall;
    now += stall;
    return now;
  }

  @Override
  public long mainScriptEnded() {
    now += choose(2);
    return now;
  }

  @Override
  public long elapsed() {
    return now * 1_000_000;
  }

  @Override
  public long read() {
    return elapsed();
  }

  @Override
  public Instant readDate() {
    return origin().plusMillis(now);
  }

  @Override
  public Instant origin() {
    return Instant.EPOCH;
  }

  @Override
  public boolean awaitTimer(long notBefore, long phaseBegan) {
    return true;
  }

  @Override
  public Clock clock() {
    return this;
  }

  @Override
  public void wakeUp() {}

  @Override
  public void close() {}
}
