package dev.gyre.node.embed.calls;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A future that refuses to be waited for on the one thread that could complete it. */
sealed class LoopSafeFuture<T> extends CompletableFuture<T> permits Call {
  volatile @Nullable Runner runner;

  @Override
  public <U> CompletableFuture<U> newIncompleteFuture() {
    LoopSafeFuture<U> next = new LoopSafeFuture<>();
    next.runner = runner;
    return next;
  }

  @Override
  public T join() {
    checkThread();
    return super.join();
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    checkThread();
    return super.get();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    checkThread();
    return super.get(timeout, unit);
  }

  private void checkThread() {
    Runner awaited = runner;
    if (awaited != null && !isDone() && awaited.isLoopThread()) {
      throw new IllegalStateException(
          "Waiting for a runtime on its own loop's thread would never end. Chain the future instead.");
    }
  }
}
