package dev.gyre.loop.world;

import dev.gyre.loop.waiting.Linger;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The poller of a loop with no sockets. A poll that does not wait makes no system call. */
final class Parker implements Poller {
  private final Semaphore wakeUps = new Semaphore(0);

  /** A thread that waits for each answer posts again at once, and is then worth a linger. */
  private boolean wasSoonWoken;

  @Override
  public boolean poll(Duration timeout, World.Events events) {
    long began = System.nanoTime();
    if (wasSoonWoken && !timeout.isZero()) {
      Linger.until(() -> wakeUps.availablePermits() > 0);
    }
    wasSoonWoken = await(timeout) && System.nanoTime() - began < 2 * Linger.NANOS;
    return false;
  }

  /** Returns whether it was woken. */
  boolean await(Duration timeout) {
    try {
      boolean woken = wakeUps.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS);
      wakeUps.drainPermits();
      return woken;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException("The event loop's thread was interrupted.");
    }
  }

  @Override
  public void wakeUp() {
    if (wakeUps.availablePermits() == 0) {
      wakeUps.release();
    }
  }

  @Override
  public void close() {}
}
