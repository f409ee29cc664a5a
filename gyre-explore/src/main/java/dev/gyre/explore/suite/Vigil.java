package dev.gyre.explore.suite;

import dev.gyre.loop.steering.NeverEnds;
import dev.gyre.loop.world.Clock;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.kernel.Host;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/** Ends a runtime that has no news of its tests for long, in virtual time or in that of the CPU. */
final class Vigil {
  static final int SECONDS_FOR_A_TEST = 10;
  static final int SECONDS_FOR_FIRST_HOOKS = 30;
  static final int SECONDS_TO_LOAD = 120;

  /** A test that has waited so long in virtual time is not waiting for anything. */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  private record News(long virtualNanos, int cpuSeconds, long number) {}

  private final Clock clock;
  private volatile News latest = new News(0, SECONDS_TO_LOAD, 0);
  private long seen = -1;
  private long cpuWhenSeen;

  /** Call it on the loop's thread. */
  @SuppressWarnings("deprecation") // JDK 17 has no Thread.threadId.
  Vigil(Host host) {
    clock = host.loop().clock();
    long thread = Thread.currentThread().getId();
    Supervisor supervisor = host.supervisor();
    supervisor.lookEvery(4 * Supervisor.LOOK_MILLIS, () -> look(thread, supervisor));
  }

  private void look(long thread, Supervisor supervisor) {
    long used = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread);
    News news = latest;
    if (seen != news.number()) {
      seen = news.number();
      cpuWhenSeen = used;
    } else if (Duration.ofNanos(used - cpuWhenSeen).toSeconds() >= news.cpuSeconds()) {
      supervisor.stop(Stop.Reason.TIME);
    }
  }

  /** Gives the runtime so many seconds of CPU until its next news. */
  void allow(int seconds) {
    latest = new News(clock.elapsed(), seconds, latest.number() + 1);
  }

  int secondsAllowed() {
    return latest.cpuSeconds();
  }

  void checkVirtualTime() {
    if (clock.elapsed() - latest.virtualNanos() > LONGEST_WAIT.toNanos()) {
      throw new NeverEnds("it was still waiting after " + LONGEST_WAIT.toMinutes() + " minutes");
    }
  }
}
