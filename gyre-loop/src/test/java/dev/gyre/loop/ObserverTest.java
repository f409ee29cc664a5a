package dev.gyre.loop;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ObserverTest extends LoopTest {
  @BeforeEach
  void logEveryTaskButTheLoopsOwn() {
    loop.observe(
        new Observer() {
          @Override
          public void waiting(Task task) {
            hear("wait", task);
          }

          @Override
          public void enqueued(Task task) {
            hear("enqueue", task);
          }

          @Override
          public void began(Task task) {
            hear("begin", task);
          }

          @Override
          public void ended(Task task) {
            hear("end", task);
          }

          @Override
          public void cancelled(Task task) {
            hear("cancel", task);
          }
        });
  }

  private void hear(String event, Task task) {
    if (task.queue() != Queue.MAIN && task.queue() != Queue.HOOK) {
      log.add(event + " " + task.queue());
    }
  }

  @Test
  void shortTimerIsReadyBeforeTheMainScriptsTicksRun() {
    loop.setTimeout(() -> {}, ms(0));
    loop.nextTick(() -> {});

    assertRuns(
        "wait TIMERS",
        "enqueue NEXT_TICK",
        "enqueue TIMERS",
        "begin NEXT_TICK",
        "end NEXT_TICK",
        "begin TIMERS",
        "end TIMERS");
  }

  @Test
  void operationWaitsUntilThePoll() {
    loop.submit(() -> "");
    loop.setImmediate(() -> {}).cancel();

    assertRuns("wait IO", "enqueue CHECK", "cancel CHECK", "enqueue IO", "begin IO", "end IO");
  }

  @Test
  void microtasksThatAreTakenBackAreCancelledAndTheOthersRun() {
    Runnable unwanted = () -> log.add("ran");
    loop.nextTick(unwanted);
    loop.queueMicrotask(unwanted);
    loop.queueMicrotask(() -> {});
    loop.cancelMicrotasks(unwanted::equals);

    assertRuns(
        "enqueue NEXT_TICK",
        "enqueue PROMISE",
        "enqueue PROMISE",
        "cancel NEXT_TICK",
        "cancel PROMISE",
        "begin PROMISE",
        "end PROMISE");
  }

  @Test
  void refreshedTimerIsCancelledAndWaitsAgain() {
    loop.setTimeout(() -> {}, ms(5)).refresh().cancel();

    assertRuns("wait TIMERS", "cancel TIMERS", "wait TIMERS", "cancel TIMERS");
  }
}
