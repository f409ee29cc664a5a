package dev.gyre.loop;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gyre.loop.steering.Witness;
import dev.gyre.loop.world.Clock;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of all a loop's executors. They share one queue, since on real threads those of one
 * executor race with those of another.
 *
 * <pre>
 * any thread -&gt; arrived -&gt; a timer, if delayed -&gt; ready, by due time -&gt; the check phase
 * </pre>
 */
final class Backlog {
  final EventLoop loop;
  final Clock clock;

  private final Timers timers;
  private final Microtasks microtasks;
  private final Waits waits;
  private final @Nullable Witness search;

  /** This object's lock guards these three. The rest is for the loop's thread alone. */
  private final Set<ExecutorTask<?>> unfinished = new LinkedHashSet<>();

  private final ArrayDeque<ExecutorTask<?>> arrived = new ArrayDeque<>();
  private boolean hasEnded;

  private final ArrayDeque<ExecutorTask<?>> ready = new ArrayDeque<>();
  private boolean isTurnBooked;
  private long turns;
  private int delayed;
  private int named;

  Backlog(
      EventLoop loop, Timers timers, Microtasks microtasks, Waits waits, @Nullable Witness search) {
    this.loop = loop;
    this.clock = timers.clock();
    this.timers = timers;
    this.microtasks = microtasks;
    this.waits = waits;
    this.search = search;
  }

  boolean isOnLoop() {
    return loop.dispatcher().isOnLoopThread();
  }

  /** Returns false if the loop has ended. */
  boolean onLoop(Runnable action) {
    if (isOnLoop()) {
      action.run();
      return true;
    }
    try {
      loop.execute(action);
      return true;
    } catch (RejectedExecutionException ended) {
      return false;
    }
  }

  synchronized <T> ExecutorTask<T> add(ExecutorTask<T> task) {
    if (task.executor.isShutDown) {
      throw new RejectedExecutionException("The executor has been shut down.");
    }
    // The post comes first, since it may be refused. It cannot run until the lock is free.
    if (hasEnded || (!isOnLoop() && !onLoop(this::admit))) {
      throw new RejectedExecutionException(
          "The event loop has ended. Hold a Handle to keep it alive for later tasks.");
    }
    unfinished.add(task);
    task.executor.unfinished++;
    arrived.add(task);
    if (isOnLoop()) {
      admit();
    }
    return task;
  }

  private synchronized void admit() {
    for (ExecutorTask<?> task = arrived.poll(); task != null; task = arrived.poll()) {
      if (holds(task)) {
        task.name = search == null ? "" : "task " + ++named + " (" + submitter() + ")";
        task.start();
      }
    }
  }

  /** Returns the first line on the stack that is neither the JDK's nor the loop's. */
  private static String submitter() {
    Object own = Backlog.class.getProtectionDomain();
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .takeWhile(frame -> frame.getDeclaringClass() != Dispatcher.class)
                    .filter(frame -> !frame.getClassName().startsWith("java."))
                    .filter(frame -> frame.getDeclaringClass().getProtectionDomain() != own)
                    .findFirst())
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
        .orElse("the next stage of a future");
  }

  Timer delay(ExecutorTask<?> task, long notBefore) {
    delayed++;
    Runnable comeDue =
        () -> {
          delayed--;
          ready(task);
        };
    return timers.addAt(comeDue, task.due, notBefore);
  }

  void undelay(Timer timer) {
    if (timer.isArmed()) {
      delayed--;
      timer.ref().cancel();
    }
  }

  boolean hasDelayed() {
    return delayed > 0;
  }

  /** A task whose timer was late goes ahead of those that were submitted after it was due. */
  void ready(ExecutorTask<?> task) {
    ArrayDeque<ExecutorTask<?>> later = new ArrayDeque<>(0);
    while (!ready.isEmpty() && isDueAfter(ready.getLast(), task)) {
      later.push(ready.removeLast());
    }
    ready.add(task);
    ready.addAll(later);
    bookTurn();
  }

  private boolean isDueAfter(ExecutorTask<?> task, ExecutorTask<?> other) {
    return task.due != ExecutorTask.UNTIMED
        && other.due != ExecutorTask.UNTIMED
        && !clock.notAfter(task.due, other.due);
  }

  boolean hasReady() {
    return !ready.isEmpty();
  }

  private void bookTurn() {
    if (!isTurnBooked && hasReady()) {
      isTurnBooked = true;
      loop.setImmediate(this::takeTurn);
    }
  }

  /** Under a search a turn runs one task, so that a timer can come between any two. */
  private void takeTurn() {
    turns++;
    isTurnBooked = false;
    int left = search == null ? ready.size() : 1;
    while (left-- > 0 && runNext() && microtasks.drain()) {}
    bookTurn();
  }

  /** Runs a task for which its pool would have a thread free, and returns false if none has. */
  private boolean runNext() {
    Map<LoopExecutor, Integer> passed = new HashMap<>();
    ExecutorTask<?> chosen = null;
    for (Iterator<ExecutorTask<?>> tasks = ready.iterator(); tasks.hasNext(); ) {
      ExecutorTask<?> task = tasks.next();
      LoopExecutor pool = task.executor;
      if (!holds(task)) {
        tasks.remove();
      } else if (pool.running + passed.merge(pool, 1, Integer::sum) <= pool.threads) {
        if (chosen != null && !holdsUp(chosen.name)) {
          break;
        }
        chosen = task;
        if (search == null) {
          break;
        }
      }
    }
    if (chosen != null) {
      ready.remove(chosen);
      chosen.perform();
    }
    return chosen != null;
  }

  private boolean holdsUp(String what) {
    return search != null && search.holdsUp(what);
  }

  /** Waits on any thread, and returns false if the time runs out. */
  boolean await(BooleanSupplier condition, long nanos) throws InterruptedException {
    if (!isOnLoop() || hasEnded()) {
      return awaitTheLoop(condition, nanos);
    } else if (condition.getAsBoolean() || nanos <= 0) {
      return condition.getAsBoolean();
    } else if (waits.mayTurn()) {
      boolean holds = waits.turnUntil(condition, nanos);
      while (hasReady() && holdsUp("the code that waited")) {
        long before = turns;
        waits.turnUntil(() -> turns > before, Waits.FOR_EVER);
      }
      return holds;
    }
    while (!condition.getAsBoolean()) {
      if (!runNext()) {
        throw new IllegalStateException(
            "A callback of the event loop waits for a task that cannot run until it returns. Chain"
                + " a further task instead, or wait in the main script or on another thread.");
      }
    }
    return true;
  }

  private synchronized boolean awaitTheLoop(BooleanSupplier condition, long nanos)
      throws InterruptedException {
    long began = System.nanoTime();
    for (long left = nanos; !condition.getAsBoolean(); left = nanos - (System.nanoTime() - began)) {
      if (left <= 0) {
        return false;
      } else if (hasEnded && isOnLoop()) {
        throw new IllegalStateException("The event loop ended without running this task.");
      }
      NANOSECONDS.timedWait(this, left);
    }
    return true;
  }

  /** Returns a number that stays the same while tasks wait for the loop, or -1 if none does. */
  synchronized long stuckAt() {
    return unfinished.isEmpty() ? -1 : loop.callbacksBegun();
  }

  synchronized boolean holds(ExecutorTask<?> task) {
    return unfinished.contains(task);
  }

  synchronized boolean remove(ExecutorTask<?> task) {
    boolean wasHeld = unfinished.remove(task);
    task.executor.unfinished -= wasHeld ? 1 : 0;
    notifyAll();
    return wasHeld;
  }

  synchronized List<ExecutorTask<?>> tasksOf(LoopExecutor executor) {
    return unfinished.stream().filter(task -> task.executor.equals(executor)).toList();
  }

  /** Returns the executor's tasks, to which none can now be added. */
  synchronized List<ExecutorTask<?>> shutDown(LoopExecutor executor) {
    executor.isShutDown = true;
    notifyAll();
    return tasksOf(executor);
  }

  synchronized boolean hasEnded() {
    return hasEnded;
  }

  void end() {
    Deadlocks.forget(this);
    synchronized (this) {
      hasEnded = true;
      List.copyOf(unfinished).forEach(task -> task.cancel(false));
      notifyAll();
    }
  }
}
