package dev.gyre.loop;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/**
 * The futures that stand for unsettled promises, so that none is left hanging when the loop ends.
 */
final class Stages {
  private final Set<Runnable> cancellations = new LinkedHashSet<>();
  private boolean ended;

  /** Returns what to call when the future no longer needs watching. */
  Runnable watch(CompletableFuture<?> future) {
    Runnable cancel =
        () ->
            future.completeExceptionally(
                new CancellationException("The event loop ended before the promise settled."));
    cancellations.add(cancel);
    if (ended) {
      cancelAll();
    }
    return () -> cancellations.remove(cancel);
  }

  void cancelAll() {
    ended = true;
    List<Runnable> left = List.copyOf(cancellations);
    cancellations.clear();
    left.forEach(Runnable::run);
  }
}
