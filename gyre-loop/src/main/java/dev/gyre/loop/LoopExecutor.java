package dev.gyre.loop;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gyre.loop.failure.Failures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A loop, seen as a {@link java.util.concurrent.ScheduledThreadPoolExecutor}. Any thread may use
 * it.
 *
 * <p>Its tasks run on the loop's thread, one at a time and by the loop's clock. They keep the loop
 * alive, and when the loop ends the executor terminates and cancels what is left.
 *
 * <p>The methods that block, here and on its futures, turn the loop when its main script calls
 * them. In a callback they run the tasks that are ready, and throw {@link IllegalStateException} if
 * those are not enough.
 */
public final class LoopExecutor implements ScheduledExecutorService {
  final Backlog backlog;
  final int threads;

  /** How many of its tasks have begun and not returned. Only the loop's thread uses this. */
  int running;

  /** How many of its tasks the backlog holds, whose lock guards this. */
  int unfinished;

  volatile boolean isShutDown;
  volatile boolean periodicHasRef = true;

  LoopExecutor(Backlog backlog, int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("An executor needs a thread or more, not " + threads);
    }
    this.backlog = backlog;
    this.threads = threads;
  }

  /** Runs {@code task}. What it throws is uncaught, as from any callback of the loop. */
  @Override
  public void execute(Runnable task) {
    requireNonNull(task, "task");
    Runnable reporting =
        () -> {
          try {
            task.run();
          } catch (Throwable thrown) {
            backlog.loop.nextTick(
                () -> {
                  throw Failures.unchecked(thrown);
                });
          }
        };
    var unused = submit(reporting);
  }

  @Override
  public <T> Future<T> submit(Callable<T> task) {
    return schedule(task, 0, NANOSECONDS);
  }

  @Override
  public <T> Future<T> submit(Runnable task, T result) {
    return submit(Executors.callable(task, result));
  }

  @Override
  public Future<?> submit(Runnable task) {
    return submit(Executors.callable(task));
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
    return schedule(Executors.callable(task), delay, unit);
  }

  @Override
  public <T> ScheduledFuture<T> schedule(Callable<T> task, long delay, TimeUnit unit) {
    return backlog.add(new ExecutorTask<>(this, task, unit.toNanos(delay), 0, false));
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable task, long initialDelay, long period, TimeUnit unit) {
    return repeat(task, unit.toNanos(initialDelay), unit.toNanos(period), true);
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long initialDelay, long delay, TimeUnit unit) {
    return repeat(task, unit.toNanos(initialDelay), unit.toNanos(delay), false);
  }

  private ScheduledFuture<?> repeat(Runnable task, long first, long period, boolean keepsRate) {
    if (period <= 0) {
      throw new IllegalArgumentException("A period must be positive, not " + period + " ns");
    }
    return backlog.add(
        new ExecutorTask<>(this, Executors.callable(task), first, period, keepsRate));
  }

  /**
   * Lets the loop end when periodic tasks are all that this executor has left. Only the loop's
   * thread may call this.
   */
  public LoopExecutor unrefPeriodicTasks() {
    backlog.loop.dispatcher().checkThread();
    periodicHasRef = false;
    backlog.tasksOf(this).forEach(ExecutorTask::updateRef);
    return this;
  }

  @Override
  public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
      throws InterruptedException {
    return invokeAll(tasks, Waits.FOR_EVER, NANOSECONDS);
  }

  @Override
  public <T> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException {
    long nanos = unit.toNanos(timeout);
    List<Future<T>> futures = new ArrayList<>();
    int[] done = {0};
    try {
      List.copyOf(tasks).forEach(task -> futures.add(submit(task)));
      backlog.await(
          () -> {
            while (done[0] < futures.size() && futures.get(done[0]).isDone()) {
              done[0]++;
            }
            return done[0] == futures.size();
          },
          nanos);
      return futures;
    } finally {
      futures.forEach(future -> future.cancel(true));
    }
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    return requireNonNull(firstToSucceed(tasks, Waits.FOR_EVER)).get();
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    Future<T> first = firstToSucceed(tasks, unit.toNanos(timeout));
    if (first == null) {
      throw new TimeoutException("No task succeeded in time.");
    }
    return first.get();
  }

  /** Returns null if the time runs out. */
  private <T> @Nullable Future<T> firstToSucceed(
      Collection<? extends Callable<T>> tasks, long nanos)
      throws InterruptedException, ExecutionException {
    if (tasks.isEmpty()) {
      throw new IllegalArgumentException("There must be a task to invoke.");
    }
    List<ExecutorTask<T>> all = new ArrayList<>();
    try {
      for (Callable<T> task : List.copyOf(tasks)) {
        all.add(backlog.add(new ExecutorTask<>(this, task, 0, 0, false)));
      }
      boolean isDecided =
          backlog.await(
              () ->
                  all.stream().anyMatch(ExecutorTask::hasSucceeded)
                      || all.stream().allMatch(Future::isDone),
              nanos);
      if (!isDecided) {
        return null;
      }
      Future<T> chosen =
          all.stream().filter(ExecutorTask::hasSucceeded).findFirst().orElse(all.get(0));
      chosen.get();
      return chosen;
    } catch (CancellationException cancelled) {
      throw new ExecutionException(cancelled);
    } finally {
      all.forEach(task -> task.cancel(true));
    }
  }

  /** Refuses new tasks, and cancels the periodic ones. Those that are only delayed still run. */
  @Override
  public void shutdown() {
    backlog.shutDown(this).stream()
        .filter(ExecutorTask::isPeriodic)
        .forEach(task -> task.cancel(false));
  }

  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> unbegun = new ArrayList<>();
    for (ExecutorTask<?> task : backlog.shutDown(this)) {
      if (task.withdraw()) {
        unbegun.add(task);
      } else {
        task.interrupt();
      }
    }
    return unbegun;
  }

  @Override
  public boolean isShutdown() {
    return isShutDown || backlog.hasEnded();
  }

  @Override
  public boolean isTerminated() {
    synchronized (backlog) {
      return isShutdown() && unfinished == 0;
    }
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return backlog.await(this::isTerminated, unit.toNanos(timeout));
  }
}
