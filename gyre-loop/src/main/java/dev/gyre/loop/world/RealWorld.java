package dev.gyre.loop.world;

import dev.gyre.loop.waiting.Linger;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The machine's clock, a pool of worker threads, and a loop that sleeps when it is idle. */
public final class RealWorld implements World {
  /** As many as libuv starts. */
  public static final int DEFAULT_WORKERS = 4;

  private static final Duration LONGEST_SLEEP = Duration.ofDays(1);

  /** How long a cold JVM is given for work that Node would have finished by the next poll. */
  private static final long COLD_GRACE = Duration.ofMillis(150).toNanos();

  private final Parker parker = new Parker();
  private final RealClock clock;
  private final WorkerPool pool;
  private volatile Poller poller = parker;
  private long graceEnds;

  private RealWorld(int workers, boolean discountsWarmUp) {
    this.clock = new RealClock(discountsWarmUp, System::nanoTime, LockSupport::parkNanos);
    this.pool = new WorkerPool(workers, this::wakeUp);
  }

  /** Returns a world with four worker threads. */
  public static RealWorld create() {
    return create(DEFAULT_WORKERS);
  }

  public static RealWorld create(int workers) {
    return new RealWorld(workers, false);
  }

  /** Returns a world in which the JVM's warm-up does not change the order of timers and files. */
  public static RealWorld discountingWarmUp(int workers) {
    return new RealWorld(workers, true);
  }

  /** Makes the loop sleep in {@code next} from now on, and close it in the end. */
  public void sleepIn(Poller next) {
    if (poller != parker) {
      throw new IllegalStateException("This world already has a poller.");
    }
    poller = next;
  }

  @Override
  public Clock clock() {
    return clock;
  }

  @Override
  public void submit(Work work) {
    // Work that blocks for good, such as opening a FIFO, uses up one grace and no more.
    if (work.isBrief() && clock.isCold() && !pool.hasBriefUnderWay()) {
      graceEnds = Long.MAX_VALUE;
    }
    pool.submit(work);
  }

  @Override
  public void poll(boolean mayWait, @Nullable Deadline nextTimer, Events events) {
    boolean waited =
        clock.isCold() && awaitBriefWork(nextTimer == null ? Long.MAX_VALUE : nextTimer.latest());
    if (mayWait && !waited && !isWorkAboutToFinish()) {
      sleep(nextTimer, events);
    } else if (poller != parker) {
      poller.poll(Duration.ZERO, events);
    }
    pool.report(events);
  }

  /** Sockets go unheard during a linger, so a loop that has any does without. */
  private boolean isWorkAboutToFinish() {
    return pool.hasFinished()
        || (poller == parker && pool.hasBriefUnderWay() && Linger.until(pool::hasFinished));
  }

  /** Returns whether it waited, which may have used up a wake-up. */
  private boolean awaitBriefWork(long latest) {
    if (!pool.hasBriefUnderWay() || clock.elapsed() >= graceEnds) {
      return false;
    }
    clock.order(clock.elapsed());
    graceEnds = Math.min(graceEnds, clock.elapsed() + COLD_GRACE);
    long end = Math.min(graceEnds, latest);
    while (pool.hasBriefUnderWay() && clock.elapsed() < end) {
      parker.await(Duration.ofNanos(end - clock.elapsed()));
    }
    return true;
  }

  private void sleep(@Nullable Deadline nextTimer, Events events) {
    if (nextTimer == null) {
      clock.sleep();
      poller.poll(LONGEST_SLEEP, events);
      clock.woke();
      return;
    }
    long end = clock.sleepFor(nextTimer, pool.hasUnreported());
    long wait = Math.min(end, nextTimer.latest()) - clock.elapsed();
    boolean found = poller.poll(Duration.ofNanos(Math.max(0, wait)), events);
    if (found || clock.elapsed() < end) {
      clock.woke();
    } else {
      clock.wokeFor(nextTimer);
    }
  }

  @Override
  public void wakeUp() {
    parker.wakeUp();
    Poller current = poller;
    if (current != parker) {
      current.wakeUp();
    }
  }

  @Override
  public void close() {
    pool.close();
    poller.close();
  }
}
