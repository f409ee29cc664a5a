package dev.gyre.loop.steering;

import dev.gyre.loop.Operation;
import dev.gyre.loop.steering.Pool.Wait;
import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.Deadline;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A virtual clock that can be late at certain moments. This class decides which moments those are,
 * so that a search ({@link OpenClock}) and a replay ({@link ReplayClock}) count them alike.
 */
abstract sealed class MomentClock implements Clock permits OpenClock, ReplayClock {
  /** A busy-wait reads the clock thousands of times. Only the first few can find a stall. */
  private static final int READINGS_THAT_CAN_BE_LATE = 2;

  final Choices choices;
  final VirtualClock virtual = new VirtualClock();

  final Readings readings = new Readings();
  final Names names;

  private int readingsInARow;
  private boolean hasTimers;

  /** Set after a wait, whose end also serves as the next moment. */
  private boolean momentUnused;

  private @Nullable Operation<?> awaitedWithNoTimer;

  MomentClock(Choices choices, Names names) {
    this.names = names;
    this.choices = choices;
  }

  /** Begins a moment, at which the process may turn out to have stalled. */
  abstract void stallPoint();

  /**
   * Begins the first moment since the loop waited for an operation with no timer armed. Nothing
   * could tell how long that took, so the wait has no moment of its own.
   */
  abstract void followUntimedWait(Operation<?> operation);

  /** Begins the moment at which the main script ends, having taken 1 ms unless it is quick. */
  abstract void mainEnds(boolean quick);

  /** Begins the moment at which an idle loop wakes for its next timer. */
  abstract void sleepUntil(Deadline timer);

  /**
   * Begins the moment at which an idle loop hears of an operation.
   *
   * @param timer until which the wait may last, if the operation may be slow
   */
  abstract void awaitOperation(Operation<?> operation, @Nullable Deadline timer);

  /** Returns the current time, as {@link #order} gives it. */
  abstract long now();

  /** Notes that the program is about to see the time. */
  abstract void reveal(boolean canBeLate);

  @Override
  public long elapsed() {
    return virtual.elapsed();
  }

  @Override
  public long order(long elapsed) {
    hasTimers = true;
    return look();
  }

  long look() {
    readingsInARow = 0;
    nextMoment();
    return now();
  }

  /** A further loop begins, whose main script can be quick only to a timer of its own. */
  void anotherLoopBegins() {
    hasTimers = false;
  }

  private void nextMoment() {
    if (awaitedWithNoTimer != null) {
      followUntimedWait(awaitedWithNoTimer);
    } else if (!momentUnused) {
      stallPoint();
    }
    awaitedWithNoTimer = null;
    momentUnused = false;
  }

  @Override
  public long read() {
    boolean canBeLate = readingsInARow++ < READINGS_THAT_CAN_BE_LATE;
    if (canBeLate) {
      nextMoment();
    }
    reveal(canBeLate);
    return readings.ofClock(names.nextReading(), virtual.read());
  }

  @Override
  public Instant readDate() {
    return origin().plusNanos(read());
  }

  @Override
  public Instant origin() {
    return virtual.origin();
  }

  @Override
  public long mainScriptEnded() {
    mainEnds(hasTimers && choices.departs(Choice.QUICK_MAIN, 0));
    readingsInARow = 0;
    momentUnused = true;
    return now();
  }

  @Override
  public boolean awaitTimer(long notBefore, long phaseBegan) {
    return true;
  }

  /**
   * Lets a poll's time pass.
   *
   * @param delivered the first operation that the poll delivers, if any
   */
  void polled(Wait wait, @Nullable Deadline nextTimer, @Nullable Operation<?> delivered) {
    boolean mayWait = wait != Wait.NONE;
    readingsInARow = 0;
    momentUnused = mayWait && nextTimer != null;
    if (nextTimer == null) {
      awaitedWithNoTimer = mayWait && delivered != null ? delivered : awaitedWithNoTimer;
      return;
    }
    if (mayWait && delivered == null) {
      sleepUntil(nextTimer);
      return;
    }
    virtual.busyTurn();
    if (mayWait && delivered != null) {
      awaitOperation(delivered, wait == Wait.TOO_LONG ? null : nextTimer);
    }
  }
}
