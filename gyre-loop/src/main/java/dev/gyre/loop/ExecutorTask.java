package dev.gyre.loop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gyre.loop.world.Clock;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A task of a {@link LoopExecutor}, and its future. */
final class ExecutorTask<T> extends FutureTask<T> implements RunnableScheduledFuture<T> {
  /** The {@link #due} of a task that was ready before any other's delay began. */
  static final long UNTIMED = -1;

  final LoopExecutor executor;

  /** When it is due, on the clock that orders timers. */
  long due = UNTIMED;

  /** What a search calls it. */
  String name = "";

  private final Backlog backlog;
  private final Clock clock;
  private final long period;
  private final boolean keepsRate;

  /** The times of its runs are counted from here, so that a fixed rate does not drift. */
  private long from;

  private long fromInOrder = UNTIMED;
  private long offset;
  private volatile long notBefore;
  private volatile boolean hasResult;
  private @Nullable Timer timer;

  /** The backlog's lock guards these two. */
  private @Nullable Thread runner;

  private boolean wasInterrupted;

  ExecutorTask(
      LoopExecutor executor, Callable<T> work, long delay, long period, boolean keepsRate) {
    super(work);
    this.executor = executor;
    this.backlog = executor.backlog;
    this.clock = backlog.clock;
    this.period = Timers.bounded(period);
    this.keepsRate = keepsRate;
    from = clock.elapsed();
    offset = Timers.bounded(delay);
    notBefore = from + offset;
  }

  /** Has the loop make it ready when its time comes. */
  void start() {
    if (offset == 0 && !isPeriodic()) {
      due = backlog.hasDelayed() ? clock.order(clock.elapsed()) : UNTIMED;
      backlog.ready(this);
      return;
    }
    if (fromInOrder == UNTIMED) {
      fromInOrder = clock.order(clock.elapsed());
    }
    due = fromInOrder + Timers.millisAtLeast(offset);
    notBefore = from + offset;
    timer = backlog.delay(this, notBefore);
    updateRef();
  }

  void updateRef() {
    if (timer != null && isPeriodic() && !executor.periodicHasRef) {
      timer.unref();
    }
  }

  /** Runs it on the loop, unless it has been cancelled or withdrawn. */
  void perform() {
    synchronized (backlog) {
      if (!backlog.holds(this)) {
        return;
      }
      runner = Thread.currentThread();
    }
    executor.running++;
    run();
    executor.running--;
    synchronized (backlog) {
      runner = null;
      if (wasInterrupted || isCancelled()) {
        // That was meant for the task, and would end the loop.
        var unused = Thread.interrupted();
      }
      if (isDone() || executor.isShutDown) {
        super.cancel(false);
        backlog.remove(this);
      } else {
        repeat();
      }
    }
  }

  private void repeat() {
    if (keepsRate) {
      offset += period;
    } else {
      from = clock.elapsed();
      fromInOrder = UNTIMED;
      offset = period;
    }
    start();
  }

  @Override
  public void run() {
    if (isPeriodic()) {
      runAndReset();
    } else {
      super.run();
    }
  }

  @Override
  protected void set(T result) {
    hasResult = true;
    super.set(result);
  }

  boolean hasSucceeded() {
    return isDone() && !isCancelled() && hasResult;
  }

  @Override
  public boolean cancel(boolean mayInterrupt) {
    boolean isCancelled = super.cancel(mayInterrupt);
    if (isCancelled) {
      withdraw();
    }
    return isCancelled;
  }

  /** Takes it from the backlog, and returns false if it is running or gone. */
  boolean withdraw() {
    synchronized (backlog) {
      if (runner != null || !backlog.remove(this)) {
        return false;
      }
    }
    backlog.onLoop(
        () -> {
          if (timer != null) {
            backlog.undelay(timer);
          }
        });
    return true;
  }

  void interrupt() {
    synchronized (backlog) {
      if (runner != null) {
        wasInterrupted = true;
        runner.interrupt();
      }
    }
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    if (backlog.isOnLoop()) {
      backlog.await(this::isDone, Waits.FOR_EVER);
    }
    return super.get();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (backlog.isOnLoop() && !backlog.await(this::isDone, unit.toNanos(timeout))) {
      throw new TimeoutException();
    }
    return super.get(timeout, unit);
  }

  @Override
  public boolean isPeriodic() {
    return period > 0;
  }

  @Override
  public long getDelay(TimeUnit unit) {
    return unit.convert(notBefore - clock.elapsed(), NANOSECONDS);
  }

  @Override
  public int compareTo(Delayed other) {
    return other instanceof ExecutorTask<?> task && task.clock.equals(clock)
        ? Long.compare(notBefore, task.notBefore)
        : Long.compare(getDelay(NANOSECONDS), other.getDelay(NANOSECONDS));
  }
}
