package dev.gyre.node.embed.calls;

import dev.gyre.loop.waiting.Linger;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A future that refuses to be waited for on the one thread that could complete it. */
sealed class LoopSafeFuture<T> extends CompletableFuture<T> permits Call {
  private static final AtomicInteger WAITERS = new AtomicInteger();

  volatile @Nullable Runner runner;

  @Override
  public <U> CompletableFuture<U> newIncompleteFuture() {
    LoopSafeFuture<U> next = new LoopSafeFuture<>();
    next.runner = runner;
    return next;
  }

  @Override
  public T join() {
    beginWait();
    try {
      return super.join();
    } finally {
      WAITERS.decrementAndGet();
    }
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    beginWait();
    try {
      return super.get();
    } finally {
      WAITERS.decrementAndGet();
    }
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    beginWait();
    try {
      return super.get(timeout, unit);
    } finally {
      WAITERS.decrementAndGet();
    }
  }

  /** Only a lone waiter lingers, since more would take the cores from the loop. */
  private void beginWait() {
    Runner awaited = runner;
    if (awaited != null && !isDone() && awaited.isLoopThread()) {
      throw new IllegalStateException(
          "Waiting for a runtime on its own loop's thread would never end. Chain the future instead.");
    }
    if (WAITERS.incrementAndGet() == 1) {
      Linger.until(() -> isDone() || WAITERS.get() > 1);
    }
  }
}
