package dev.gyre.loop.world;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RealClockTest {
  private static final long MILLI = 1_000_000;

  private long nanos;
  private final RealClock clock = new RealClock(true, () -> nanos, wait -> nanos += wait);

  private long orderAfter(long millis) {
    nanos += millis * MILLI;
    return clock.order(clock.elapsed());
  }

  @Test
  void coldComputingIsDiscounted() {
    assertThat(orderAfter(100)).isEqualTo(2);
  }

  @Test
  void stretchTooLongToBeWarmUpCounts() {
    assertThat(orderAfter(1000)).isEqualTo(600);
  }

  @Test
  void warmComputingCountsInFull() {
    long warm = orderAfter(3000);

    assertThat(orderAfter(100) - warm).isEqualTo(100);
  }

  @Test
  void loadingIsFreeEvenWhileTheProgramWatches() {
    clock.read();
    clock.warmUp(() -> nanos += 5000 * MILLI);
    clock.read();

    assertThat(orderAfter(0)).isZero();
  }

  @Test
  void firstUseOfWhatWasLoadedIsFreeOnceAndUpToALimit() {
    long warm = orderAfter(3000);
    clock.warmUp(() -> nanos += 5 * MILLI);

    assertThat(orderAfter(130) - warm).isEqualTo(30);
    assertThat(orderAfter(10) - warm).isEqualTo(40);
  }

  @Test
  void timeThatTheProgramMeasuredCountsInFull() {
    clock.read();
    orderAfter(25);
    clock.read();

    assertThat(orderAfter(0)).isEqualTo(25);
  }

  @Test
  void idleLoopWaitsOnlyForTheTrueDeadlineThenCatchesUp() {
    Deadline timer = new Deadline(150, 150 * MILLI);
    orderAfter(100);

    assertThat(clock.sleepFor(timer, false)).isEqualTo(150 * MILLI);
    nanos = 170 * MILLI;
    clock.wokeFor(timer);
    assertThat(orderAfter(0)).isEqualTo(150);
  }

  @Test
  void workUnderWayGetsTheTimersFullDelay() {
    clock.warmUp(() -> nanos += 100 * MILLI);

    assertThat(clock.sleepFor(new Deadline(20, 20 * MILLI), true)).isEqualTo(120 * MILLI);
  }

  @Test
  void exactClockDiscountsNothing() {
    RealClock exact = new RealClock(false, () -> nanos, wait -> nanos += wait);
    exact.warmUp(() -> nanos += 100 * MILLI);

    assertThat(exact.order(exact.elapsed())).isEqualTo(100);
  }
}
