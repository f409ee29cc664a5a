package dev.gyre.loop.world;

import dev.gyre.loop.steering.VirtualClock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A world with no waiting and one order. The main script takes 1 ms. Work is performed at the next
 * poll, on the loop's thread, in the order it was submitted. When the loop is idle, the clock jumps
 * to the next timer. The date starts at 2025-01-01T00:00:00Z.
 */
public final class VirtualWorld implements World {
  private static final long MILLI = 1_000_000;

  private final VirtualClock clock = new VirtualClock();
  private final ArrayDeque<Work> submitted = new ArrayDeque<>();
  private final Parker parker = new Parker();
  private final BooleanSupplier timePasses;
  private final AtomicInteger outsiders = new AtomicInteger();
  private long waitedNanos;

  public VirtualWorld() {
    this(() -> true);
  }

  /** Returns a world whose idle loop waits for another thread unless {@code timePasses} says so. */
  public VirtualWorld(BooleanSupplier timePasses) {
    this.timePasses = timePasses;
  }

  @Override
  public Clock clock() {
    return clock;
  }

  @Override
  public void submit(Work work) {
    submitted.add(work);
  }

  @Override
  public void poll(boolean mayWait, @Nullable Deadline nextTimer, Events events) {
    if (mayWait && submitted.isEmpty()) {
      idle(nextTimer);
      return;
    }
    if (nextTimer != null) {
      clock.busyTurn();
    }
    for (Work work = submitted.poll(); work != null; work = submitted.poll()) {
      work.perform();
      events.finished(work);
    }
  }

  private void idle(@Nullable Deadline nextTimer) {
    if (nextTimer == null || !timePasses.getAsBoolean()) {
      // Only another thread can give the loop work.
      parker.await(Duration.ofDays(1));
    } else if (outsiders.get() == 0) {
      clock.jumpTo(nextTimer.order());
    } else {
      long began = System.nanoTime();
      long left = Math.max(0, nextTimer.order() - clock.millis());
      parker.await(Duration.ofMillis(left).minusNanos(waitedNanos));
      waitedNanos += System.nanoTime() - began;
      clock.advance(Math.min(left, waitedNanos / MILLI));
      waitedNanos %= MILLI;
    }
  }

  @Override
  public Runnable keepPace(String outsider) {
    outsiders.incrementAndGet();
    return outsiders::decrementAndGet;
  }

  @Override
  public void wakeUp() {
    parker.wakeUp();
  }

  @Override
  public void close() {
    submitted.clear();
  }
}
