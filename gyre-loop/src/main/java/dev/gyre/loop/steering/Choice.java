package dev.gyre.loop.steering;

import dev.gyre.loop.search.Schedule;
import java.util.List;

/** A way in which a run can depart from the default schedule. A {@link Mark} has its name. */
enum Choice {
  /** An operation is held back until nothing else can run. */
  HOLD(2),
  /** A held operation is delivered while there is other work to do. */
  RELEASE(1),
  /** A held operation is delivered when the loop would otherwise sleep until a timer. */
  IDLE_RELEASE(1),
  /** When only held operations are left, one is delivered ahead of its turn. */
  OVERTAKE(1),
  /** An operation takes effect ahead of one that it conflicts with. */
  EARLY_EFFECT(2),
  /** The main script takes no time. */
  QUICK_MAIN(1),
  /** A comparison of two times goes the other way, thanks to a stall. */
  OTHER_TIME(2),
  /** The program finds that a long stall has passed when it reads the clock. */
  LATE_READING(3),
  /** From this reading of the clock on, I/O turns out to have been very slow; or no longer does. */
  SLOW_READINGS(3),
  /** As {@link #EARLY_EFFECT}, where the two reach one file by different names. */
  EARLY_ALIAS(2),
  /** What an operation posted to the loop runs before the operation is delivered. */
  HOLD_AFTER_POST(2),
  /** One of several loops waits until the others have nothing to do. */
  PAUSE(2),
  /** A task of an executor waits while another thread's runs. */
  SLOW_TASK(1),

  /** Throughout the run, an operation takes effect as it is submitted. */
  ALL_AT_ONCE(100),
  /** Throughout the run, an operation takes effect only after the last one's callback. */
  ONE_AT_A_TIME(100),
  /** Throughout the run, operations that are under way together take effect last to first. */
  BACKWARDS(100);

  /**
   * Footprints do not tell what memory an operation shares. The search tries these on a sample of
   * its schedules, and where one gives a new outcome it knows that it may have missed others.
   */
  static final List<Choice> PACES = List.of(ALL_AT_ONCE, ONE_AT_A_TIME, BACKWARDS);

  /** An outcome is explained by the schedule whose departures cost least in all. */
  final int cost;

  Choice(int cost) {
    this.cost = cost;
  }

  /** Returns its weight in the queue of schedules, where a hold goes before a stall. */
  int rank() {
    return 4 * cost + (isAboutTime() ? 1 : 0);
  }

  /** A {@link Schedule} holds these as the stalls that they come to, and the rest by position. */
  boolean isAboutTime() {
    return this == OTHER_TIME || isAboutAReading();
  }

  boolean isAboutAReading() {
    return this == LATE_READING || this == SLOW_READINGS;
  }

  /** A {@link Schedule} counts these apart, so that they do not move the positions of the rest. */
  boolean isRare() {
    return this == EARLY_ALIAS || this == HOLD_AFTER_POST || PACES.contains(this);
  }
}
