package dev.gyre.loop.steering;

import static java.util.Comparator.comparingLong;

import dev.gyre.loop.Operation;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.steering.Timeline.Time;
import dev.gyre.loop.world.Deadline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A clock whose times stay open. What it gives the loop stands for a {@link Timeline.Time}: a
 * moment's index in the high bits, to which the loop can add a delay as it would to milliseconds.
 * Each comparison that some stall could turn the other way is a choice.
 */
final class OpenClock extends MomentClock {
  /** Room for an offset of 500 years. */
  private static final int OFFSET_BITS = 44;

  /** Past this many moments, time is no longer open. */
  private static final int MOST_MOMENTS = 1_000;

  /** How long slow I/O takes where no timer bounds it. */
  static final long SLOWEST = 1_000_000;

  /** A wait for I/O: the moment that ends it, and the timer that would end it sooner. */
  private record IoWait(Time end, @Nullable Time timer) {}

  /**
   * Each reading multiplies the schedules by the times that it may give, so a run has either its
   * stalls or one spell in which all I/O is slow.
   */
  private enum Spell {
    POSSIBLE,
    UNDER_WAY,
    OVER,
    RULED_OUT
  }

  private final Timeline timeline;
  private final long slowest;
  private final List<IoWait> waitsSinceReading = new ArrayList<>();
  private Spell spell = Spell.POSSIBLE;
  private final BitSet betweenCallbacks = new BitSet();
  private final List<Long> momentNames = new ArrayList<>(List.of(0L));
  private boolean revealed;
  private int untimedWaits;

  /** For each moment that follows a wait with no timer armed, which of those waits that was. */
  private final Map<Integer, Integer> waitBefore = new HashMap<>();

  /** A hash of what has been learnt, whatever the order. */
  private long learnt;

  OpenClock(Bounds bounds, long slowest, Choices choices, Names names) {
    super(choices, names);
    this.timeline = new Timeline(bounds.stall().toMillis(), bounds.io().toMillis());
    this.slowest = slowest;
  }

  @Override
  public boolean notAfter(long time, long other) {
    Time a = decode(time);
    Time b = decode(other);
    boolean holds = timeline.millis(a) <= timeline.millis(b);
    if (a.moment() == b.moment() || isSpent()) {
      return holds;
    }
    long name = Names.mix(nameOf(a), nameOf(b));
    boolean isOpen =
        choices.isOn && (holds ? timeline.allows(b.plus(1), a) : timeline.allows(a, b));
    if (isOpen && choices.departs(Choice.OTHER_TIME, name)) {
      holds = !holds;
    }
    if (holds) {
      learn(a, b);
    } else {
      learn(b.plus(1), a);
    }
    // That a timer was not yet due at some phase is said again by each later phase.
    if (isOpen && (holds || !betweenCallbacks.get(b.moment()))) {
      learnt += Names.mix(name, holds ? 1 : 0);
    }
    return holds;
  }

  private void learn(Time earlier, Time later) {
    long before = timeline.millis(lastMoment());
    timeline.learn(earlier, later);
    virtual.advance(timeline.millis(lastMoment()) - before);
  }

  @Override
  void stallPoint(String look) {
    begin(List.of(current()), null, false);
  }

  @Override
  void untimedWait(Operation<?> operation) {
    untimedWaits++;
  }

  @Override
  void mainEnds(boolean quick) {
    Time end = current();
    virtual.advance(quick ? 0 : 1);
    stallPoint("main");
    if (quick && !isSpent()) {
      learn(current(), end);
      learnt++;
    }
  }

  @Override
  void sleepUntil(Deadline timer, boolean isHold) {
    Time asleep = current();
    Time due = decode(timer.order());
    if (isHold && isSpent()) {
      timeline.addHeld(millisUntil(timer));
    }
    virtual.jumpTo(timeline.millis(due));
    begin(List.of(asleep, due), null, isHold);
  }

  /** No moment will tell what the sleep depended on, so that can no longer move. */
  @Override
  void skipTo(Deadline timer) {
    Time due = decode(timer.order());
    fix(due);
    fix(lastMoment());
    virtual.jumpTo(timeline.millis(due));
  }

  /** Returns whether the bounds let an operation stay under way until the timer is due. */
  boolean canHoldUntil(Deadline timer) {
    return millisUntil(timer) <= timeline.ioLeft();
  }

  long millisUntil(Deadline timer) {
    return Math.max(0, timeline.millis(decode(timer.order())) - virtual.millis());
  }

  @Override
  void awaitOperation(Operation<?> operation, @Nullable Deadline timer) {
    Time due = timer == null ? null : decode(timer.order());
    begin(List.of(current()), due, false);
    if (due != null && !isSpent()) {
      waitsSinceReading.add(new IoWait(lastMoment(), due));
    }
  }

  @Override
  void followUntimedWait(Operation<?> operation) {
    stallPoint("wait");
    if (!isSpent()) {
      waitBefore.put(timeline.last(), untimedWaits);
      waitsSinceReading.add(new IoWait(lastMoment(), null));
    }
  }

  private void begin(List<Time> after, @Nullable Time freeUntil, boolean isHold) {
    if (isSpent()) {
      return;
    }
    boolean inCallback = names.isInCallback();
    timeline.add(after, freeUntil, isHold);
    momentNames.add(inCallback ? names.next() : names.history());
    betweenCallbacks.set(timeline.last(), !inCallback);
    revealed = false;
  }

  /** A time that the program has seen can no longer move. */
  @Override
  void reveal(boolean canBeLate) {
    if (revealed || isSpent()) {
      return;
    }
    revealed = true;
    Time now = lastMoment();
    if (canBeLate && (spell == Spell.POSSIBLE || spell == Spell.UNDER_WAY)) {
      offerSlowIo(nameOf(now));
    }
    waitsSinceReading.clear();
    long left = timeline.stallLeft();
    if (canBeLate && left > 0 && (spell == Spell.POSSIBLE || spell == Spell.RULED_OUT)) {
      Time late = new Time(0, timeline.millis(now) + left);
      if (timeline.allows(late, now) && choices.departs(Choice.LATE_READING, nameOf(now))) {
        learn(late, now);
        spell = Spell.RULED_OUT;
      }
    }
    fix(now);
    learnt += Names.mix(nameOf(now), timeline.millis(now));
  }

  private void fix(Time time) {
    Time seen = new Time(0, timeline.millis(time));
    learn(time, seen);
    learn(seen, time);
  }

  /**
   * Lets the wait that has the most room take all of it, if that is more than a stall could add.
   */
  private void offerSlowIo(long name) {
    IoWait wait = waitsSinceReading.stream().max(comparingLong(this::roomOf)).orElse(null);
    long room = wait == null ? 0 : Math.min(roomOf(wait), timeline.ioLeft());
    if (wait == null || room <= timeline.stallLeft()) {
      return;
    }
    Time slowEnd = new Time(0, timeline.millis(wait.end()) + room);
    timeline.excuse(wait.end().moment(), wait.timer() == null ? slowEnd : wait.timer());
    boolean isPossible = timeline.allows(slowEnd, wait.end());
    if (isPossible && choices.departs(Choice.SLOW_READINGS, name)) {
      spell = spell == Spell.POSSIBLE ? Spell.UNDER_WAY : Spell.OVER;
    }
    if (isPossible && spell == Spell.UNDER_WAY) {
      learn(slowEnd, wait.end());
    } else {
      timeline.excuse(wait.end().moment(), wait.timer());
    }
  }

  private long roomOf(IoWait wait) {
    return wait.timer() == null
        ? slowest
        : Math.min(slowest, timeline.millis(wait.timer()) - 1 - timeline.millis(wait.end()));
  }

  private Time lastMoment() {
    return new Time(timeline.last(), 0);
  }

  /** The last moment, and whatever the program has spun since. */
  private Time current() {
    return lastMoment().plus(virtual.millis() - timeline.millis(lastMoment()));
  }

  @Override
  long now() {
    Time now = current();
    return ((long) now.moment() << OFFSET_BITS) + now.offset();
  }

  private Time decode(long time) {
    return new Time((int) (time >>> OFFSET_BITS), time & ((1L << OFFSET_BITS) - 1));
  }

  private long nameOf(Time time) {
    return Names.mix(momentNames.get(time.moment()), time.offset());
  }

  boolean isSpent() {
    return timeline.last() >= MOST_MOMENTS;
  }

  long learnt() {
    return learnt + (spell == Spell.POSSIBLE ? 0 : Names.mix(0, spell.name().hashCode()));
  }

  /**
   * Returns the run's schedule. What follows a wait with no timer armed is put down to the wait.
   */
  Schedule schedule() {
    Map<Integer, Long> delays = timeline.delays();
    Map<Integer, Long> waits = new HashMap<>();
    waitBefore.forEach(
        (moment, wait) -> waits.compute(wait, (same, none) -> delays.remove(moment)));
    return new Schedule(choices.positions, delays, choices.rarePositions, waits);
  }
}
