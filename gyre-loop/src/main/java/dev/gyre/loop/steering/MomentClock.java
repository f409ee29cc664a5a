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

  /**
   * Begins a moment, at which the process may turn out to have stalled.
   *
   * @param look why the clock is looked at. It is part of a {@link Mark}'s name.
   */
  abstract void stallPoint(String look);

  /** Notes a wait for an operation with no timer armed. */
  abstract void untimedWait(Operation<?> operation);

  /**
   * Begins the first moment since the loop waited for an operation with no timer armed. Nothing
   * could tell how long that took, so the wait has no moment of its own.
   */
  abstract void followUntimedWait(Operation<?> operation);

  /** Begins the moment at which the main script ends, having taken 1 ms unless it is quick. */
  abstract void mainEnds(boolean quick);

  /**
   * Begins the moment at which an idle loop wakes for its next timer.
   *
   * @param isHold whether an operation is under way meanwhile
   */
  abstract void sleepUntil(Deadline timer, boolean isHold);

  /** Sleeps until a timer while the run is not steered. */
  abstract void skipTo(Deadline timer);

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
    nextMoment("timers");
    return now();
  }

  /** Forgets all that came before, but for the time. */
  void beginAfresh() {
    readingsInARow = 0;
    momentUnused = false;
    awaitedWithNoTimer = null;
    virtual.jumpTo(0);
  }

  /** A further loop begins, whose main script can be quick only to a timer of its own. */
  void anotherLoopBegins() {
    hasTimers = false;
  }

  private void nextMoment(String look) {
    if (!choices.isOn) {
      return;
    } else if (awaitedWithNoTimer != null) {
      followUntimedWait(awaitedWithNoTimer);
    } else if (!momentUnused) {
      stallPoint(look);
    }
    awaitedWithNoTimer = null;
    momentUnused = false;
  }

  @Override
  public long read() {
    if (!choices.isOn) {
      return virtual.read();
    }
    boolean canBeLate = readingsInARow++ < READINGS_THAT_CAN_BE_LATE;
    if (canBeLate) {
      nextMoment("reading");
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
    if (!choices.isOn) {
      virtual.advance(1);
      return now();
    }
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
   * @param isBusy whether any is still under way
   */
  void polled(
      Wait wait, @Nullable Deadline nextTimer, @Nullable Operation<?> delivered, boolean isBusy) {
    boolean mayWait = wait != Wait.NONE;
    Operation<?> awaited = mayWait && choices.isOn ? delivered : null;
    readingsInARow = 0;
    momentUnused = mayWait && nextTimer != null && choices.isOn;
    if (nextTimer == null) {
      if (awaited != null) {
        awaitedWithNoTimer = awaited;
        untimedWait(awaited);
      }
    } else if (!mayWait || delivered != null) {
      virtual.busyTurn();
      if (awaited != null) {
        awaitOperation(awaited, wait == Wait.TOO_LONG ? null : nextTimer);
      }
    } else if (choices.isOn) {
      sleepUntil(nextTimer, isBusy);
    } else {
      skipTo(nextTimer);
    }
  }
}
