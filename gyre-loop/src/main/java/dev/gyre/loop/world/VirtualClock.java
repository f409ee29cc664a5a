package dev.gyre.loop.world;

import java.time.Instant;

/**
 * A clock that stands still while callbacks run.
 *
 * <p>A program that spins until time passes would then never end, so spinning has a price. After
 * 1,000 readings, or 10,000 turns with a timer waiting, each further one moves the clock. The steps
 * grow with the time spun, so that even an hour's busy-wait ends soon, and overshoots by a
 * thousandth at most.
 */
final class VirtualClock implements Clock {
  private static final Instant ORIGIN = Instant.ofEpochSecond(1_735_689_600);
  private static final long MILLI = 1_000_000;
  private static final long SMALLEST_STEP = 50_000;
  private static final int FREE_READINGS = 1_000;
  private static final int FREE_TURNS = 10_000;

  private long now;
  private long spun;
  private long readings;
  private long turns;

  @Override
  public long elapsed() {
    return now;
  }

  @Override
  public long order(long elapsed) {
    return elapsed / MILLI;
  }

  @Override
  public long read() {
    if (++readings > FREE_READINGS) {
      spin();
    }
    return now;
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
  public void mainScriptEnded() {
    now += MILLI;
  }

  @Override
  public boolean awaitTimer(long notBefore, long phaseBegan) {
    now = Math.max(now, notBefore);
    return true;
  }

  /** Notes a turn that kept a timer waiting. */
  void busyTurn() {
    if (++turns > FREE_TURNS) {
      spin();
    }
  }

  private void spin() {
    long step = Math.max(SMALLEST_STEP, spun / 1_000);
    spun += step;
    now += step;
  }

  void jumpTo(Deadline timer) {
    now = Math.max(now, timer.elapsed());
    spun = 0;
    readings = 0;
    turns = 0;
  }
}
