package dev.gyre.loop;

import java.util.Collection;

/**
 * Bounds how long a clock that forgives warm-up may hold back timers whose true time has come.
 *
 * <p>Such a timer waits so that what Node would have run ahead of it still comes first: a shorter
 * timer that was set later, or the few turns that reading a file takes. The wait ends when the
 * timer has seen more turns than that, or when one more would overdraw the allowance. That is for
 * all timers together, so that an interval cannot be late by it again and again.
 */
final class Leeway {
  private static final int TURNS = 16;
  private static final long ALLOWANCE = 100_000_000;

  /** The allowance grows back by one part in this many of the time in which no timer waits. */
  private static final long REGROWTH = 20;

  private final Collection<TimerList> lists;
  private long left = ALLOWANCE;
  private long turn;
  private long lastDebt;
  private boolean holding;

  /** The true time up to which {@link #left} is reckoned. */
  private long reckoned;

  /** No list is truly due before this. */
  private long soonest = Long.MAX_VALUE;

  Leeway(Collection<TimerList> lists) {
    this.lists = lists;
  }

  /** Notes that a list has taken a new place in the schedule. */
  void placed(TimerList list) {
    list.turn = turn;
    soonest = Math.min(soonest, list.notBefore);
  }

  /**
   * Begins a timers phase, and returns whether a timer has waited all that it may.
   *
   * @param debt how far the clock's order is behind {@code began}
   */
  boolean isSpent(long began, long debt) {
    long passed = began - reckoned;
    long lastTurn = debt - lastDebt;
    left = holding ? left - passed : Math.min(ALLOWANCE, left + passed / REGROWTH);
    reckoned = began;
    lastDebt = debt;
    turn++;
    if (soonest <= began) {
      for (TimerList list : lists) {
        if (list.notBefore <= began && !mayWait(list, began, lastTurn)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The turn that set a timer is taken for warm-up. Any later one is a guide to the next. */
  private boolean mayWait(TimerList list, long began, long lastTurn) {
    long age = turn - list.turn;
    long lateAlready = holding ? 0 : began - list.notBefore;
    return age <= TURNS && left > (age <= 1 ? 0 : lateAlready + Math.max(0, lastTurn));
  }

  /** Ends that phase. A timer that it passed over is waiting from now on. */
  void phaseEnded(long began, long now) {
    if (soonest <= began) {
      soonest = Long.MAX_VALUE;
      for (TimerList list : lists) {
        soonest = Math.min(soonest, list.notBefore);
      }
    }
    boolean held = holding;
    holding = soonest <= began;
    if (holding && !held) {
      reckoned = now;
    }
  }

  void settled() {
    lastDebt = 0;
  }

  /** Notes that no timer is waiting, since there is none, or the clock has no debt. */
  void rest() {
    holding = false;
  }

  /** Returns the true time by which there must be another timers phase. */
  long nextLook() {
    return holding ? reckoned + left : soonest;
  }
}
