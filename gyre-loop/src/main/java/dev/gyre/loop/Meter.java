package dev.gyre.loop;

import dev.gyre.loop.world.Clock;
import java.time.Duration;
import java.util.concurrent.locks.StampedLock;

/** Times the loop's polls, for any thread to read. */
final class Meter {
  private final StampedLock lock = new StampedLock();
  private final Clock clock;
  private boolean waiting;
  private long since;
  private long idle;
  private long longest;
  private long turns;

  Meter(Clock clock) {
    this.clock = clock;
  }

  /** Ends a stretch of work, or of waiting, and begins the next. */
  void begin(boolean wait) {
    long now = clock.elapsed();
    long stamp = lock.writeLock();
    if (waiting) {
      idle += now - since;
    } else {
      longest = Math.max(longest, now - since);
      turns++;
    }
    since = now;
    waiting = wait;
    lock.unlockWrite(stamp);
  }

  Load read(Microtasks microtasks, int immediates, int timers, int operations) {
    long stamp = lock.readLock();
    try {
      long now = Math.max(since, clock.elapsed());
      long delay = waiting ? 0 : now - since;
      long waited = idle + (waiting ? now - since : 0);
      return new Load(
          Duration.ofNanos(delay),
          Duration.ofNanos(Math.max(longest, delay)),
          Duration.ofNanos(waited),
          Duration.ofNanos(now - waited),
          turns,
          waiting,
          microtasks.ticks(),
          microtasks.promiseJobs(),
          immediates,
          timers,
          operations);
    } finally {
      lock.unlockRead(stamp);
    }
  }
}
