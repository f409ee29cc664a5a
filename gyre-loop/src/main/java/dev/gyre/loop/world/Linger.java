package dev.gyre.loop.world;

import java.util.function.BooleanSupplier;

/**
 * A short wait without sleeping. Waking a thread costs several times as much as a system call on a
 * cached file, so the loop and its workers stay awake for each other's next step.
 */
final class Linger {
  private static final long NANOS = 50_000;

  private Linger() {}

  /** Returns whether {@code condition} came true in time. */
  static boolean until(BooleanSupplier condition) {
    long began = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - began > NANOS) {
        return false;
      }
      giveWay();
    }
    return true;
  }

  @SuppressWarnings("ThreadPriorityCheck") // The awaited thread may need this very core.
  private static void giveWay() {
    Thread.yield();
  }
}
