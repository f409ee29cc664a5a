package dev.gyre.loop;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The futures that stand for unsettled promises, so that none is left hanging when the loop ends.
 */
final class Stages {
  private final Set<CompletableFuture<?>> open = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean ended;

  void add(CompletableFuture<?> future) {
    open.add(future);
    if (ended) {
      cancelAll();
    }
  }

  <T extends @Nullable Object> CompletableFuture<T> remove(CompletableFuture<T> future) {
    open.remove(future);
    return future;
  }

  void cancelAll() {
    ended = true;
    List<CompletableFuture<?>> left = List.copyOf(open);
    open.clear();
    for (CompletableFuture<?> future : left) {
      future.completeExceptionally(
          new CancellationException("The event loop ended before the promise settled."));
    }
  }
}
