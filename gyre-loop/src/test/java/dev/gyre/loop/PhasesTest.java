package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class PhasesTest extends LoopTest {
  @Test
  void queuesRunInNodesOrder() {
    loop.onExit(log("exit"));
    loop.onBeforeExit(log("beforeExit"));
    loop.openHandle("socket").close(log("close"));
    loop.setImmediate(log("check"));
    loop.submit(() -> "poll").thenAccept(log::add);
    loop.defer(log("pending"));
    loop.setTimeout(log("timer"), ms(0));
    loop.queueMicrotask(log("promise"));
    loop.nextTick(log("tick"));

    assertRuns(
        "tick", "promise", "timer", "pending", "poll", "check", "close", "beforeExit", "exit");
  }

  @Test
  void tickFromPromiseJobWaitsForTheOtherJobs() {
    loop.queueMicrotask(() -> loop.nextTick(log("tick")));
    loop.queueMicrotask(() -> loop.queueMicrotask(log("job")));
    loop.setImmediate(log("immediate"));

    assertRuns("job", "tick", "immediate");
  }

  @Test
  void immediateFromImmediateWaitsForTheNextTurn() {
    loop.setImmediate(
        () -> {
          loop.setImmediate(log("next turn"));
          loop.nextTick(log("tick"));
          loop.openHandle("socket").close(log("close"));
        });
    loop.setImmediate(log("same turn"));

    assertRuns("tick", "same turn", "close", "next turn");
  }

  @Test
  void cancelledImmediateNeitherRunsNorKeepsTheLoopAlive() {
    loop.setImmediate(log("cancelled")).cancel();
    loop.setImmediate(log("unref")).unref();

    assertRuns();
  }

  @Test
  void handlesCloseLastFirst() {
    loop.openHandle("a").close(log("a"));
    loop.openHandle("b").close(log("b"));

    assertRuns("b", "a");
  }

  @Test
  void openHandleLetsUnrefWorkRun() {
    Handle handle = loop.openHandle("server");
    loop.setTimeout(() -> handle.close(log("closed")), ms(50)).unref();
    loop.openHandle("idle").unref();

    assertRuns("closed");
    assertThatIllegalStateException().isThrownBy(() -> handle.close(log("again")));
  }

  @Test
  void beforeExitRunsAgainOnlyAfterLoopWork() {
    loop.onBeforeExit(
        () -> {
          log.add("beforeExit");
          loop.nextTick(log("tick"));
          if (log.size() == 1) {
            loop.setImmediate(log("immediate"));
          }
        });

    assertRuns("beforeExit", "tick", "immediate", "beforeExit", "tick");
  }

  @Test
  void closingAHandleTakesATurnEvenWithNoCallback() {
    Handle handle = loop.openHandle("server").unref();
    loop.onBeforeExit(
        () -> {
          log.add("beforeExit");
          handle.close();
        });

    assertRuns("beforeExit", "beforeExit");
  }

  @Test
  void stopDropsEveryQueue() {
    loop.setImmediate(
        () -> {
          loop.stop();
          loop.nextTick(log("tick"));
          log.add("callback ends");
        });
    loop.setInterval(log("interval"), ms(5));

    assertRuns("callback ends");
  }

  @Test
  void throwEndsTheRunByDefault() {
    RuntimeException failure = new IllegalArgumentException();
    loop.nextTick(fail(failure));
    loop.setImmediate(log("immediate"));

    assertThatThrownBy(loop::run).isSameAs(failure);
    assertThat(log).isEmpty();
    assertThatIllegalStateException().isThrownBy(loop::run).withMessageContaining("only once");
  }

  @Test
  void handledThrowLetsTheNextTimerOfItsListCutIn() {
    loop.onUncaught(thrown -> log.add("uncaught"));
    loop.setTimeout(this::tickThenThrow, ms(1));
    loop.setTimeout(log("timer"), ms(1));

    assertRuns("uncaught", "timer", "tick");
  }

  @Test
  void handledThrowAtTheEndOfAListDrainsBeforeTheNextList() {
    loop.onUncaught(thrown -> log.add("uncaught"));
    loop.setTimeout(this::tickThenThrow, ms(1));
    loop.setTimeout(log("timer"), ms(2));
    busyWait(5);

    assertRuns("uncaught", "tick", "timer");
  }

  @Test
  void timerThatCancelsItselfAndThrowsLetsTheNextListCutIn() {
    loop.onUncaught(thrown -> log.add("uncaught"));
    Timer[] interval = new Timer[1];
    Runnable cancelThenThrow =
        () -> {
          interval[0].cancel();
          tickThenThrow();
        };
    interval[0] = loop.setInterval(cancelThenThrow, ms(1));
    loop.setTimeout(log("timer"), ms(2));
    busyWait(5);

    assertRuns("uncaught", "timer", "tick");
  }

  @Test
  void handledThrowInTheLastImmediateStartsTheNextBatchAtOnce() {
    loop.onUncaught(thrown -> log.add("uncaught"));
    loop.setImmediate(
        () -> {
          loop.setImmediate(log("immediate"));
          loop.openHandle("socket").close(log("close"));
          tickThenThrow();
        });

    assertRuns("uncaught", "immediate", "tick", "close");
  }

  @Test
  void ticksLeftByAHandledThrowStillRun() {
    loop.onUncaught(thrown -> log.add("uncaught"));
    loop.nextTick(this::tickThenThrow);

    assertRuns("uncaught", "tick");
  }

  private void tickThenThrow() {
    loop.nextTick(log("tick"));
    throw new IllegalStateException();
  }

  private static Runnable fail(RuntimeException failure) {
    return () -> {
      throw failure;
    };
  }

  @Test
  void chainThatIsDeferredWithinAPollEndsBeforeTheCheckPhase() {
    EventLoop own = EventLoop.virtual();
    int[] links = {0};
    int[] linksAtCheck = {0};
    Runnable link =
        new Runnable() {
          @Override
          public void run() {
            if (++links[0] < 50) {
              own.deferWithinPoll(this);
            }
          }
        };
    own.execute(link);
    own.setImmediate(() -> linksAtCheck[0] = links[0]);
    own.run();
    assertThat(linksAtCheck[0]).isEqualTo(50);
  }

  @Test
  void hooksOfEachTurnAddUp() {
    EventLoop own = EventLoop.virtual();
    StringBuilder order = new StringBuilder();
    own.onEachTurn(() -> order.append("a"));
    own.onEachTurn(() -> order.append("b"));
    own.run(() -> own.setImmediate(() -> order.append("i")));
    assertThat(order).hasToString("abi");
  }
}
