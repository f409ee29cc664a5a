package dev.gyre.node.embed;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * All that follows from one call: its timers, its I/O, and the promises and streams in its result.
 * It travels in the async context, so a fault can be laid at the door of the call that caused it.
 */
final class Errand {
  /** What ended it early. Only the loop's thread uses this. */
  @Nullable RuntimeException fault;

  private volatile @Nullable Long abandonedAt;

  /** Notes that its caller gave up, by a deadline or a cancel. */
  void abandon() {
    if (abandonedAt == null) {
      abandonedAt = System.nanoTime();
    }
  }

  boolean isAbandonedFor(Duration time) {
    Long since = abandonedAt;
    return since != null && System.nanoTime() - since >= time.toNanos();
  }
}
