package dev.gyre.loop;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A timeout or an interval. Only the loop's thread may use it. */
public final class Timer extends Task {
  private final Runnable callback;
  private final boolean repeats;
  boolean cancelled;
  boolean ref = true;
  boolean running;

  /** The millisecond at which it is due, on the clock that orders timers. */
  long due;

  /** The true time, in nanoseconds, before which it must not run. */
  long notBefore;

  /** The list that it waits in, or last waited in. That also knows its delay and its loop. */
  TimerList list;

  @Nullable Timer previous;
  @Nullable Timer next;

  Timer(TimerList list, Runnable callback, boolean repeats) {
    this.list = list;
    this.callback = callback;
    this.repeats = repeats;
  }

  /** Stops the timer for good. */
  public void cancel() {
    list.timers.checkThread();
    cancelled = true;
    list.timers.cancel(this);
  }

  /** Starts the delay again from now, even if the timer has fired, unless it was cancelled. */
  public Timer refresh() {
    list.timers.checkThread();
    if (!cancelled) {
      list.timers.arm(this);
    }
    return this;
  }

  /** Lets the timer keep the loop alive, as a new one does. */
  public Timer ref() {
    list.timers.setRef(this, true);
    return this;
  }

  /** Lets the loop end while the timer is still waiting. */
  public Timer unref() {
    list.timers.setRef(this, false);
    return this;
  }

  public boolean hasRef() {
    list.timers.checkThread();
    return ref;
  }

  /** Returns whether the timer is waiting or due. */
  public boolean isArmed() {
    list.timers.checkThread();
    return list.holds(this);
  }

  public Duration delay() {
    return Duration.ofMillis(list.millis);
  }

  /** Returns when its delay last began, as {@link EventLoop#now} tells the time. */
  public Duration armedAt() {
    return Duration.ofNanos(notBefore - list.millis * 1_000_000);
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
    Timers timers = list.timers;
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
