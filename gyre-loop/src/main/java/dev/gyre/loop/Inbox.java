package dev.gyre.loop;

import dev.gyre.loop.world.World;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Callbacks posted from any thread. One atomic reference holds both the callbacks and whether the
 * loop has ended, so that a post either runs or is refused.
 */
final class Inbox {
  private static final class Post {
    final Runnable callback;
    @Nullable Post link;

    Post(Runnable callback) {
      this.callback = callback;
    }
  }

  private static final Post CLOSED = new Post(() -> {});

  private final AtomicReference<@Nullable Post> newest = new AtomicReference<>();

  /** Returns true if the inbox was empty, so that the loop may be asleep. */
  boolean add(Runnable callback) {
    Post post = new Post(callback);
    Post older;
    do {
      older = newest.get();
      if (older == CLOSED) {
        throw new RejectedExecutionException(
            "The event loop has ended. Hold a Handle to keep it alive for later callbacks.");
      }
      post.link = older;
    } while (!newest.compareAndSet(older, post));
    return older == null;
  }

  /** Hands over every callback, oldest first. */
  void moveTo(World.Events events) {
    if (isEmpty()) {
      return;
    }
    Post oldest = null;
    for (Post post = newest.getAndSet(null); post != null; ) {
      Post older = post.link;
      post.link = oldest;
      oldest = post;
      post = older;
    }
    for (Post post = oldest; post != null; post = post.link) {
      events.ready(post.callback);
    }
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
