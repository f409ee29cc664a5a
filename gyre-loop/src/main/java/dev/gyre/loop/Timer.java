package dev.gyre.loop;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A timeout or an interval. Only the loop's thread may use it. */
public final class Timer extends Task {
  private final Timers timers;
  private final Runnable callback;
  private final boolean repeats;
  private boolean cancelled;
  final long millis;
  boolean ref = true;
  boolean running;

  /** The millisecond at which it is due, on the clock that orders timers. */
  long due;

  /** The true time, in nanoseconds, before which it must not run. */
  long notBefore;

  /** The list that it waits in, or null if it is not armed. */
  @Nullable TimerList list;

  @Nullable Timer previous;
  @Nullable Timer next;

  Timer(Timers timers, Runnable callback, long millis, boolean repeats) {
    this.timers = timers;
    this.callback = callback;
    this.millis = millis;
    this.repeats = repeats;
  }

  /** Stops the timer for good. */
  public void cancel() {
    timers.checkThread();
    cancelled = true;
    timers.cancel(this);
  }

  /** Starts the delay again from now, even if the timer has fired, unless it was cancelled. */
  public Timer refresh() {
    timers.checkThread();
    if (!cancelled) {
      timers.arm(this);
    }
    return this;
  }

  /** Lets the timer keep the loop alive, as a new one does. */
  public Timer ref() {
    timers.setRef(this, true);
    return this;
  }

  /** Lets the loop end while the timer is still waiting. */
  public Timer unref() {
    timers.setRef(this, false);
    return this;
  }

  public boolean hasRef() {
    timers.checkThread();
    return ref;
  }

  /** Returns whether the timer is waiting or due. */
  public boolean isArmed() {
    timers.checkThread();
    return list != null;
  }

  public Duration delay() {
    return Duration.ofMillis(millis);
  }

  public boolean repeats() {
    return repeats;
  }

  @Override
  public Queue queue() {
    return Queue.TIMERS;
  }

  @Override
  public Object callback() {
    return callback;
  }

  @Override
  void invoke() {
    running = true;
    try {
      if (repeats) {
        runAndRearm();
      } else {
        callback.run();
      }
    } finally {
      running = false;
    }
  }

  private void runAndRearm() {
    long began = timers.clock().elapsed();
    long beganInOrder = timers.clock().order(began);
    try {
      callback.run();
    } finally {
      if (!cancelled) {
        timers.arm(this, began, beganInOrder);
      }
    }
  }
}
