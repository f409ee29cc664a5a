package dev.gyre.loop.steering;

import dev.gyre.loop.world.Clock;
import java.time.Instant;

/**
 * A clock of whole milliseconds that stands still while callbacks run.
 *
 * <p>A program that spins until time passes would then never end, so spinning has a price. After
 * 1,000 readings, or 10,000 turns with a timer waiting, each further one costs a little more than
 * the last. A 25 ms busy-wait takes some 2,000 readings more, and an hour's under a million.
 */
public final class VirtualClock implements Clock {
  private static final Instant ORIGIN = Instant.ofEpochSecond(1_735_689_600);
  private static final long MILLI = 1_000_000;
  private static final long STEP_GROWTH = 10;
  private static final long LARGEST_STEP = 10 * MILLI;
  private static final int FREE_READINGS = 1_000;
  private static final int FREE_TURNS = 10_000;

  private long millis;
  private long readings;
  private long turns;
  private long step;
  private long spunNanos;

  @Override
  public long elapsed() {
    return millis * MILLI;
  }

  @Override
  public long order(long elapsed) {
    return millis;
  }

  @Override
  public long read() {
    if (++readings > FREE_READINGS) {
      spin();
    }
    return elapsed();
  }

  @Override
  public Instant readDate() {
    return ORIGIN.plusNanos(read());
  }

  @Override
  public Instant origin() {
    return ORIGIN;
  }

  @Override
  public long mainScriptEnded() {
    return ++millis;
  }

  /** Both scales are one here, so a timer that is due has nothing to wait for. */
  @Override
  public boolean awaitTimer(long notBefore, long phaseBegan) {
    return true;
  }

  public long millis() {
    return millis;
  }

  /** Notes a turn that kept a timer waiting. */
  public void busyTurn() {
    if (++turns > FREE_TURNS) {
      spin();
    }
  }

  private void spin() {
    step = Math.min(step + STEP_GROWTH, LARGEST_STEP);
    spunNanos += step;
    millis += spunNanos / MILLI;
    spunNanos %= MILLI;
  }

  /** Lets time pass, as if the process had stalled. */
  public void advance(long by) {
    millis += by;
  }

  /** Ends an idle wait at {@code due}, unless that has passed. */
  public void jumpTo(long due) {
    millis = Math.max(millis, due);
    readings = 0;
    turns = 0;
    step = 0;
    spunNanos = 0;
  }
}
