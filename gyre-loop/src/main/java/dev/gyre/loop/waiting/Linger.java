package dev.gyre.loop.waiting;

import java.util.function.BooleanSupplier;

/**
 * A short wait without sleeping. Waking a thread costs several times as much as a system call on a
 * cached file, or a small call into JavaScript. So a thread stays awake for another's next step.
 */
public final class Linger {
  public static final long NANOS = 50_000;

  private Linger() {}

  /** Returns whether {@code condition} came true in time. */
  public static boolean until(BooleanSupplier condition) {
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
