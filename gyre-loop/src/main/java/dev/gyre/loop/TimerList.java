package dev.gyre.loop;

import org.jspecify.annotations.Nullable;

/** The armed timers of one duration, oldest first, linked through the timers themselves. */
final class TimerList {
  final Timers timers;
  final long millis;

  /** When to look at the list next. Cancelling its first timer leaves this as it was. */
  long due;

  long notBefore;

  /** Counts up each time a list takes a place in the schedule. Zero while it has none. */
  long sequence;

  /** When it took that place, as {@link Leeway} counts turns. */
  long turn;

  @Nullable Timer first;
  private @Nullable Timer last;

  /** The first timer that the observer has not yet been told is due. */
  @Nullable Timer unannounced;

  TimerList(Timers timers, long millis) {
    this.timers = timers;
    this.millis = millis;
  }

  boolean isScheduled() {
    return sequence != 0;
  }

  boolean holds(Timer timer) {
    return timer.previous != null || first == timer;
  }

  void append(Timer timer) {
    timer.list = this;
    timer.previous = last;
    if (last == null) {
      first = timer;
    } else {
      last.next = timer;
    }
    last = timer;
    if (unannounced == null) {
      unannounced = timer;
    }
  }

  void remove(Timer timer) {
    if (unannounced == timer) {
      unannounced = timer.next;
    }
    if (timer.previous == null) {
      first = timer.next;
    } else {
      timer.previous.next = timer.next;
    }
    if (timer.next == null) {
      last = timer.previous;
    } else {
      timer.next.previous = timer.previous;
    }
    timer.previous = null;
    timer.next = null;
  }
}
