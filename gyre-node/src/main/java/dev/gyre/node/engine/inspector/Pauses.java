package dev.gyre.node.engine.inspector;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * When debuggers hold scripts, so that nothing takes those for stuck. It counts for the whole JVM,
 * since a call may be waiting, through Java, for a script of another pool. Any thread may use it.
 */
public final class Pauses {
  private static final Set<Inspector> HOLDING = ConcurrentHashMap.newKeySet();
  private static volatile @Nullable Long lastEnded;

  private Pauses() {}

  static void begin(Inspector inspector) {
    HOLDING.add(inspector);
  }

  static void end(Inspector inspector) {
    if (HOLDING.contains(inspector)) {
      lastEnded = System.nanoTime();
      HOLDING.remove(inspector);
    }
  }

  public static boolean isUnderWay() {
    return !HOLDING.isEmpty();
  }

  public static boolean wasWithinLast(Duration time) {
    if (isUnderWay()) {
      return true;
    }
    Long ended = lastEnded;
    return ended != null && System.nanoTime() - ended < time.toNanos();
  }
}
