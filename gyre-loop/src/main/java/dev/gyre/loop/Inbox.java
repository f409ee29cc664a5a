package dev.gyre.loop;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Callbacks posted from any thread. One atomic reference holds both the callbacks and whether the
 * loop has ended, so that a post either runs or is refused.
 */
final class Inbox {
  private static final Job CLOSED = new Job(Queue.IO, () -> {});

  /** Each job links to the one that was posted before it. */
  private final AtomicReference<@Nullable Job> newest = new AtomicReference<>();

  /** Returns true if the inbox was empty, so that the loop may be asleep. */
  boolean add(Job job) {
    Job older;
    do {
      older = newest.get();
      if (older == CLOSED) {
        throw new RejectedExecutionException(
            "The event loop has ended. Hold a Handle to keep it alive for later callbacks.");
      }
      job.link = older;
    } while (!newest.compareAndSet(older, job));
    return older == null;
  }

  /** Empties the inbox, and returns its oldest job. Each now links to the one posted after it. */
  @Nullable Job takeAll() {
    Job oldest = null;
    for (Job job = isEmpty() ? null : newest.getAndSet(null); job != null; ) {
      Job older = job.link;
      job.link = oldest;
      oldest = job;
      job = older;
    }
    return oldest;
  }

  boolean isEmpty() {
    return newest.get() == null;
  }

  boolean closeIfEmpty() {
    return newest.compareAndSet(null, CLOSED);
  }

  void close() {
    newest.set(CLOSED);
  }
}
