package dev.gyre.loop;

import dev.gyre.loop.failure.Failures;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns the loop while its main script waits. No phase is under way then, so none is entered twice.
 */
final class Waits {
  static final long FOR_EVER = Long.MAX_VALUE;

  private final Dispatcher dispatcher;
  private final Microtasks microtasks;
  private final Timers timers;
  private final EventLoop loop;
  private @Nullable BooleanSupplier awaited;
  private boolean isMainOver;

  /** What ended the run during a wait. The script that waited may not catch it. */
  private @Nullable Throwable fatal;

  Waits(EventLoop loop, Dispatcher dispatcher, Microtasks microtasks, Timers timers) {
    this.loop = loop;
    this.dispatcher = dispatcher;
    this.microtasks = microtasks;
    this.timers = timers;
  }

  boolean mayTurn() {
    return !isMainOver && awaited == null;
  }

  /** Returns whether a poll may sleep, which outside a wait the loop has decided. */
  boolean maySleep(boolean otherwise) {
    return awaited == null ? otherwise : !awaited.getAsBoolean();
  }

  /** Returns false if the time ran out first. */
  boolean turnUntil(BooleanSupplier condition, long nanos) throws InterruptedException {
    dispatcher.checkThread();
    if (!mayTurn()) {
      throw new IllegalStateException("Only an event loop's main script can wait for it.");
    }
    Timer timeout = nanos == FOR_EVER ? null : timers.addAfter(() -> {}, nanos);
    BooleanSupplier isOver =
        () -> condition.getAsBoolean() || (timeout != null && !timeout.isArmed());
    awaited = isOver;
    try {
      guarded(microtasks::drain);
      while (!isOver.getAsBoolean()) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        } else if (!loop.isAlive() && timers.size() == 0) {
          throw new IllegalStateException(
              "Nothing is left on the event loop that could end this wait. If another thread will,"
                  + " hold a Handle.");
        }
        guarded(loop::runTurn);
      }
      return condition.getAsBoolean();
    } finally {
      awaited = null;
      if (timeout != null) {
        timeout.cancel();
      }
      dispatcher.enter(Phase.MAIN);
    }
  }

  private void guarded(Runnable step) {
    rethrowFatal();
    try {
      step.run();
    } catch (Throwable thrown) {
      fatal = thrown;
      dispatcher.abandon();
      throw thrown;
    }
  }

  void mainEnded() {
    isMainOver = true;
    rethrowFatal();
  }

  private void rethrowFatal() {
    if (fatal != null) {
      throw Failures.unchecked(fatal);
    }
  }
}
