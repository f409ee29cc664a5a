package dev.gyre.loop;

import dev.gyre.loop.failure.Failures;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Calls callbacks for every phase: guards the thread, tells the observer, and reports throws. */
final class Dispatcher {
  /** Unwinds the phases after {@link #stop}. */
  static final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1;

    Stopped() {
      super(null, null, false, false);
    }
  }

  private final class Observed implements Runnable {
    private final Job job;

    Observed(Job job) {
      this.job = job;
    }

    @Override
    public void run() {
      invoke(job);
    }
  }

  private final Thread owner = Thread.currentThread();
  private final Runnable afterHandledThrow;
  private final BooleanSupplier hasTurn;
  private Consumer<Throwable> uncaught = Dispatcher::rethrow;
  private @Nullable Observer observer;
  private long turn;
  private long begun;
  private boolean stopped;
  private boolean handlerThrew;

  Dispatcher(Runnable afterHandledThrow, BooleanSupplier hasTurn) {
    this.hasTurn = hasTurn;
    this.afterHandledThrow = afterHandledThrow;
  }

  boolean isOnLoopThread() {
    return Thread.currentThread() == owner;
  }

  void checkThread() {
    if (Thread.currentThread() != owner && !hasTurn.getAsBoolean()) {
      throw new IllegalStateException(
          "Called on thread \"%s\", but this event loop belongs to thread \"%s\". Pass the call to EventLoop.execute."
              .formatted(Thread.currentThread().getName(), owner.getName()));
    }
  }

  /** Returns false if the task threw and the loop goes on regardless. */
  boolean run(Task task) {
    begun++;
    try {
      invoke(task);
    } catch (Throwable thrown) {
      report(thrown);
      return false;
    }
    checkStopped();
    return true;
  }

  /** As {@link #run(Task)}, for ticks and promise jobs, which need no task unless observed. */
  boolean run(Runnable callback) {
    begun++;
    try {
      callback.run();
    } catch (Throwable thrown) {
      report(thrown);
      return false;
    }
    checkStopped();
    return true;
  }

  /** Returns what to put in {@code queue} so that the observer hears of {@code callback}. */
  Runnable observed(Queue queue, Runnable callback) {
    if (observer == null) {
      return callback;
    }
    Job job = new Job(queue, callback);
    observer.enqueued(job);
    return new Observed(job);
  }

  /** Returns whether an entry that {@link #observed} gave is to leave its queue unrun. */
  boolean cancelIf(Runnable entry, Predicate<Object> isUnwanted) {
    if (!(entry instanceof Observed observed)) {
      return isUnwanted.test(entry);
    }
    boolean leaves = isUnwanted.test(observed.job.callback());
    if (leaves) {
      cancelled(observed.job);
    }
    return leaves;
  }

  private void invoke(Task task) {
    Observer watching = observer;
    if (watching == null) {
      task.invoke();
      return;
    }
    watching.began(task);
    try {
      task.invoke();
    } catch (Throwable thrown) {
      watching.threw(task, thrown);
      throw thrown;
    } finally {
      watching.ended(task);
    }
  }

  void report(Throwable thrown) {
    // Callbacks can nest, and what the handler threw must pass the outer ones unreported.
    if (handlerThrew || thrown instanceof Stopped) {
      rethrow(thrown);
    }
    handlerThrew = true;
    uncaught.accept(thrown);
    handlerThrew = false;
    checkStopped();
    afterHandledThrow.run();
  }

  private static void rethrow(Throwable thrown) {
    throw Failures.unchecked(thrown);
  }

  private void checkStopped() {
    if (stopped) {
      throw new Stopped();
    }
  }

  void stop() {
    stopped = true;
  }

  /** Lets what is being thrown pass every callback unreported. */
  void abandon() {
    handlerThrew = true;
  }

  void onUncaught(Consumer<Throwable> handler) {
    uncaught = handler;
  }

  void observe(Observer observer) {
    this.observer = observer;
  }

  boolean isObserved() {
    return observer != null;
  }

  long begun() {
    return begun;
  }

  void nextTurn() {
    turn++;
  }

  void enter(Phase phase) {
    if (observer != null) {
      observer.phase(phase, turn);
    }
  }

  void waiting(Task task) {
    if (observer != null) {
      observer.waiting(task);
    }
  }

  void enqueued(Task task) {
    if (observer != null) {
      observer.enqueued(task);
    }
  }

  void cancelled(Task task) {
    if (observer != null) {
      observer.cancelled(task);
    }
  }

  void opened(Handle handle) {
    if (observer != null) {
      observer.opened(handle);
    }
  }

  void serving(Handle handle) {
    if (observer != null) {
      observer.serving(handle);
    }
  }
}
