package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TimersTest extends LoopTest {
  @Test
  void anHourOfTimersNeedsNoWaiting() {
    Timer everySecond = loop.setInterval(log("second"), Duration.ofSeconds(1));
    loop.setTimeout(everySecond::cancel, Duration.ofHours(1).plusMillis(1));
    loop.run();

    assertThat(log).hasSize(3600);
    assertThat(loop.now()).isEqualTo(Duration.ofHours(1).plusMillis(1));
  }

  @Test
  void delaysBelowTwoMillisecondsShareOneList() {
    loop.setTimeout(log("1.9"), Duration.ofNanos(1_900_000));
    loop.setTimeout(log("-5"), ms(-5));
    loop.setTimeout(log("0"), ms(0));

    assertRuns("1.9", "-5", "0");
  }

  @Test
  void absurdDelayIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> loop.setTimeout(log("never"), Duration.ofSeconds(Long.MAX_VALUE)))
        .withMessageContaining("100 years");
  }

  @Test
  void listRunsAllItsDueTimersBeforeAnEarlierDeadline() {
    loop.setTimeout(log("due 30"), ms(30));
    busyWait(30);
    loop.setTimeout(log("due 35"), ms(5));
    loop.setTimeout(log("due 60"), ms(30));
    busyWait(40);

    assertRuns("due 30", "due 60", "due 35");
  }

  @Test
  void timerArmedInATimerWaitsATurn() {
    loop.setTimeout(
        () -> {
          loop.setTimeout(log("timer"), ms(1));
          loop.setImmediate(log("immediate"));
          busyWait(10);
        },
        ms(1));

    assertRuns("immediate", "timer");
  }

  @Test
  void refreshMovesATimerToTheEndAndRevivesOnlyAFiredOne() {
    Timer first = loop.setTimeout(log("first"), ms(5));
    Timer cancelled = loop.setTimeout(log("cancelled"), ms(5));
    Timer second = loop.setTimeout(log("second"), ms(5));
    first.refresh();
    cancelled.cancel();
    cancelled.refresh();
    loop.setTimeout(second::refresh, ms(10));

    assertRuns("second", "first", "second");
  }

  @Test
  void tickCanCancelTheNextDueTimer() {
    Timer[] next = new Timer[1];
    loop.setTimeout(() -> loop.nextTick(next[0]::cancel), ms(5));
    next[0] = loop.setTimeout(log("cancelled"), ms(5));
    loop.setTimeout(log("last"), ms(5));

    assertRuns("last");
  }

  @Test
  void unrefTimerRunsOnlyWhileSomethingElseIsAlive() {
    loop.setTimeout(log("early"), ms(5)).unref();
    loop.setTimeout(log("ref again"), ms(10)).unref().ref();
    loop.setTimeout(log("late"), ms(15)).unref();

    assertRuns("early", "ref again");
  }

  @Test
  void intervalCountsFromTheStartOfItsCallback() {
    Timer interval =
        loop.setInterval(
            () -> {
              log.add("at " + loop.now().toMillis());
              busyWait(4);
            },
            ms(10));
    loop.setTimeout(interval::cancel, ms(36));

    assertRuns("at 10", "at 20", "at 30");
  }

  @Test
  void loopThatSpinsOnImmediatesStillReachesItsTimer() {
    loop.setTimeout(log("timer"), Duration.ofMinutes(5));
    spinUntilLogged();

    assertRuns("timer");
  }

  private void spinUntilLogged() {
    if (log.isEmpty()) {
      loop.setImmediate(this::spinUntilLogged);
    }
  }

  @Property(seed = "24", tries = 300)
  void timersFireOnTimeInOrderOfDelayThenOfArming(
      @ForAll List<@IntRange(min = 1, max = 20) Integer> delays, @ForAll long cancelMask) {
    List<Integer> fired = new ArrayList<>();
    EventLoop fresh = EventLoop.virtual();
    List<Timer> timers = new ArrayList<>();
    for (int i = 0; i < delays.size(); i++) {
      int index = i;
      Runnable fire =
          () -> {
            assertThat(fresh.now()).isEqualTo(ms(delays.get(index)));
            fired.add(index);
          };
      timers.add(fresh.setTimeout(fire, ms(delays.get(i))));
    }
    IntStream.range(0, delays.size())
        .filter(i -> (cancelMask >> i & 1) == 1)
        .forEach(i -> timers.get(i).cancel());
    fresh.run();

    assertThat(fired)
        .isEqualTo(
            IntStream.range(0, delays.size())
                .filter(i -> (cancelMask >> i & 1) == 0)
                .boxed()
                .sorted(Comparator.comparing(delays::get))
                .toList());
  }
}
