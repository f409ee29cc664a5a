package dev.gyre.loop.world;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A loop on the clock of a cold JVM, in a machine whose time the test moves. */
class ColdTimersTest {
  private static final long MILLI = 1_000_000;

  private long nanos;
  private final RealClock clock = new RealClock(true, () -> nanos, wait -> nanos += wait);
  private final EventLoop loop = EventLoop.create(new Machine());
  private final List<String> order = new ArrayList<>();
  private final List<Long> times = new ArrayList<>();

  private final class Machine implements World {
    @Override
    public Clock clock() {
      return clock;
    }

    @Override
    public void submit(Work work) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void poll(boolean mayWait, @Nullable Deadline timer, Events events) {
      if (mayWait && timer != null) {
        long end = clock.sleepFor(timer, false);
        nanos = Math.max(nanos, Math.min(end, timer.latest()));
        if (nanos < end) {
          clock.woke();
        } else {
          clock.wokeFor(timer);
        }
      }
    }

    @Override
    public void wakeUp() {}

    @Override
    public void close() {}
  }

  private void compute(long millis) {
    nanos += millis * MILLI;
  }

  private void load(long millis) {
    clock.warmUp(() -> nanos += millis * MILLI);
  }

  private Runnable note(String name) {
    return () -> {
      order.add(name);
      times.add(nanos / MILLI);
    };
  }

  /** Computes for two seconds, and has {@code queue} run each slice after the first. */
  private void slice(long millis, Consumer<Runnable> queue) {
    compute(millis);
    if (nanos < 2000 * MILLI) {
      queue.accept(() -> slice(millis, queue));
    }
  }

  @ParameterizedTest
  @CsvSource({"5, 200", "10, 200", "40, 280", "70, 280", "150, 300"})
  void timerKeepsTimeDuringSlicedWork(long slice, long latest) {
    loop.setTimeout(note("timer"), ofMillis(200));
    loop.run(() -> slice(slice, loop::setImmediate));

    assertThat(times.get(0)).isBetween(200L, latest);
  }

  @Test
  void timerKeepsTimeBehindAChainOfShorterOnes() {
    loop.setTimeout(note("timer"), ofMillis(200));
    loop.run(() -> slice(5, next -> loop.setTimeout(next, ofMillis(1))));

    assertThat(times.get(0)).isBetween(200L, 206L);
  }

  @Test
  void intervalIsNotLateAgainAndAgain() {
    loop.setInterval(note("beat"), ofMillis(20)).unref();
    loop.run(() -> slice(5, loop::setImmediate));

    assertThat(times).hasSizeBetween(90, 100);
  }

  @Test
  void warmUpBetweenTwoTimersDoesNotSwapThem() {
    loop.run(
        () -> {
          loop.setTimeout(note("long"), ofMillis(100));
          compute(300);
          loop.setTimeout(note("short"), ofMillis(50));
        });

    assertThat(order).containsExactly("short", "long");
  }

  @Test
  void warmUpDoesNotPutATimerAheadOfTheFirstTurns() {
    loop.run(
        () -> {
          loop.setTimeout(note("timer"), ofMillis(20));
          load(500);
          loop.setImmediate(() -> loop.setImmediate(note("second turn")));
        });

    assertThat(order).containsExactly("second turn", "timer");
  }

  @Test
  void overdueTimersKeepTheirOrderWhenTheAllowanceRunsOut() {
    loop.run(
        () -> {
          loop.setTimeout(note("long"), ofMillis(100));
          load(300);
          loop.setTimeout(note("short"), ofMillis(50));
          loop.setImmediate(() -> load(300));
        });

    assertThat(order).containsExactly("short", "long");
  }

  @Test
  void timerDoesNotWaitLongForAShorterOne() {
    loop.run(
        () -> {
          loop.setTimeout(note("long"), ofMillis(990));
          load(900);
          loop.setTimeout(note("short"), ofMillis(800));
        });

    assertThat(order).containsExactly("long", "short");
    assertThat(times).containsExactly(1090L, 1700L);
  }
}
