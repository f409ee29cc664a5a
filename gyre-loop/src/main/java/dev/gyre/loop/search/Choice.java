package dev.gyre.loop.search;

/** A way in which a run can depart from the default schedule. */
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
  LATE_READING(3);

  /** Schedules are tried in the order of their departures' total cost. */
  final int cost;

  Choice(int cost) {
    this.cost = cost;
  }

  /** A {@link Schedule} holds these as the stalls that they come to, and the rest by position. */
  boolean isAboutTime() {
    return this == OTHER_TIME || this == LATE_READING;
  }
}
