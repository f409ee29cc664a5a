package dev.gyre.loop;

import org.jspecify.annotations.Nullable;

/** The armed timers of one duration, oldest first, linked through the timers themselves. */
final class TimerList {
  final long millis;

  /** When to look at the list next. Cancelling its first timer leaves this as it was. */
  long due;

  long notBefore;

  /** Counts up each time a list takes a place in the schedule. Zero before that. */
  long sequence;

  @Nullable Timer first;
  private @Nullable Timer last;

  /** The first timer that the observer has not yet been told is due. */
  @Nullable Timer unannounced;

  TimerList(long millis) {
    this.millis = millis;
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
    timer.list = null;
    timer.previous = null;
    timer.next = null;
  }
}
