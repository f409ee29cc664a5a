package dev.gyre.bench;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Counts operations on a loop's thread, so that the benchmark's thread can wait for them all. */
final class Batch {
  /** Large enough to hide the cost of handing a batch from one thread to the other. */
  static final int SIZE = 100_000;

  private static final int MIDDLE = 32;

  private final Semaphore finished = new Semaphore(0);

  /** Only the middle counts. The rest keeps what the other thread reads off its cache line. */
  private final int[] count = new int[2 * MIDDLE];

  /** Counts one operation, and returns whether the batch needs more. */
  boolean count() {
    if (++count[MIDDLE] < SIZE) {
      return true;
    }
    count[MIDDLE] = 0;
    finished.release();
    return false;
  }

  void await() throws InterruptedException {
    if (!finished.tryAcquire(1, TimeUnit.MINUTES)) {
      throw new IllegalStateException(
          "Only " + count[MIDDLE] + " of " + SIZE + " operations were done.");
    }
  }
}
