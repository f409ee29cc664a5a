package dev.gyre.loop;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** The JDK's contracts, in virtual time. Each test is the loop's main script until it calls run. */
@SuppressWarnings("FutureReturnValueIgnored")
class LoopExecutorTest extends LoopTest {
  private final LoopExecutor executor = loop.newExecutor();
  private final List<Long> times = new ArrayList<>();

  private void noteTime() {
    times.add(loop.clock().elapsed() / 1_000_000);
  }

  private static String fail() throws IOException {
    throw new IOException("down");
  }

  @Test
  void tasksRunByDueTimeAndThenInTurn() {
    executor.schedule(log("20"), 20, MILLISECONDS);
    executor.schedule(log("10 a"), 10, MILLISECONDS);
    executor.schedule(log("10 b"), 10_000, MICROSECONDS);
    executor.execute(log("now a"));
    executor.schedule(log("now b"), -1, DAYS);
    executor.schedule(log("last"), Long.MAX_VALUE, DAYS);
    assertRuns("now a", "now b", "10 a", "10 b", "20", "last");
  }

  @Test
  void overdueTasksKeepToTheirDueTimesWhereNodesTimersWouldNot() {
    executor.schedule(log("at 10"), 10, MILLISECONDS);
    busyWait(5);
    executor.schedule(log("at 15"), 10, MILLISECONDS);
    executor.schedule(log("at 12"), 7, MILLISECONDS);
    busyWait(20);
    executor.execute(log("at 25"));
    assertRuns("at 10", "at 12", "at 15", "at 25");
  }

  @Test
  void aPartOfAMillisecondIsRoundedUp() throws Exception {
    executor.schedule(this::noteTime, 1_500, MICROSECONDS).get();
    assertThat(times).containsExactly(2L);
  }

  private void slowOnce() {
    noteTime();
    busyWait(times.size() == 1 ? 25 : 0);
  }

  @Test
  void aFixedRateCatchesUp() throws Exception {
    executor.scheduleAtFixedRate(this::slowOnce, 10, 10, MILLISECONDS);
    loop.runFor(ms(50));
    assertThat(times).containsExactly(10L, 35L, 35L, 40L, 50L);
  }

  @Test
  void aFixedDelayCountsFromTheEndOfEachRun() throws Exception {
    executor.scheduleWithFixedDelay(this::slowOnce, 10, 10, MILLISECONDS);
    loop.runFor(ms(60));
    assertThat(times).containsExactly(10L, 45L, 55L);
  }

  @Test
  void aPeriodicTaskThatThrowsStops() {
    Future<?> future =
        executor.scheduleAtFixedRate(
            () -> {
              noteTime();
              assertThat(times).hasSizeLessThan(2);
            },
            0,
            1,
            HOURS);
    assertThatThrownBy(future::get).hasCauseInstanceOf(AssertionError.class);
    loop.run();
    assertThat(times).hasSize(2);
  }

  @Test
  void aCancelledTaskNeitherRunsNorKeepsTheLoopAlive() {
    ScheduledFuture<?> later = executor.schedule(log("later"), 1, HOURS);
    assertThat(later.getDelay(SECONDS)).isEqualTo(3600);
    assertThat(later.cancel(false)).isTrue();
    assertThat(executor.submit(log("now")).cancel(true)).isTrue();
    assertThatThrownBy(later::get).isInstanceOf(CancellationException.class);
    assertRuns();
    assertThat(loop.now()).isLessThan(ms(10));
  }

  @Test
  void theInterruptOfARunningTaskGoesNoFurther() {
    List<Future<?>> self = new ArrayList<>();
    Runnable noteInterrupt = () -> log.add("" + Thread.currentThread().isInterrupted());
    self.add(
        executor.submit(
            () -> {
              self.get(0).cancel(true);
              noteInterrupt.run();
            }));
    executor.execute(noteInterrupt);
    assertRuns("true", "false");
  }

  @Test
  void shutdownKeepsDelayedTasksAndEndsPeriodicOnes() throws Exception {
    executor.schedule(log("delayed"), 1, HOURS);
    Future<?> periodic = executor.scheduleAtFixedRate(log("periodic"), 1, 1, SECONDS);
    executor.shutdown();

    assertThat(periodic.isCancelled()).isTrue();
    assertThatThrownBy(() -> executor.execute(log("new")))
        .isInstanceOf(RejectedExecutionException.class);
    assertThat(executor.awaitTermination(1, SECONDS)).isFalse();
    assertThat(executor.awaitTermination(1, DAYS)).isTrue();
    loop.newExecutor().execute(log("another executor"));
    assertRuns("delayed", "another executor");
  }

  @Test
  void shutdownNowReturnsWhatNeverBegan() {
    Future<?> now = executor.submit(log("now"));
    Future<?> later = executor.schedule(log("later"), 1, HOURS);

    assertThat(List.<Object>copyOf(executor.shutdownNow())).containsExactly(now, later);
    assertThat(executor.isTerminated()).isTrue();
    assertThatThrownBy(now::get).hasMessageContaining("Nothing is left");
    assertRuns();
  }

  @Test
  void theEndOfTheLoopCancelsWhatIsLeft() {
    Future<?> later = executor.schedule(log("later"), 1, HOURS);
    loop.run(loop::stop);

    assertThat(later.isCancelled()).isTrue();
    assertThat(executor.isTerminated()).isTrue();
    assertThatThrownBy(() -> executor.execute(log("late"))).hasMessageContaining("has ended");
  }

  @Test
  void periodicTasksCanLetTheLoopEnd() {
    executor.scheduleAtFixedRate(log("tick"), 1, 1, SECONDS);
    executor.unrefPeriodicTasks().schedule(log("last"), 2_500, MILLISECONDS);
    assertRuns("tick", "tick", "last");
  }

  @Test
  void aThrowIsUncaughtOnlyIfThereIsNoFuture() {
    loop.onUncaught(thrown -> log.add(thrown.getMessage()));
    executor.submit(LoopExecutorTest::fail);
    executor.execute(() -> Integer.parseInt("x"));
    executor.execute(log("next"));
    assertRuns("For input string: \"x\"", "next");
  }

  @Test
  void invokeAllAndInvokeAny() throws Exception {
    List<Callable<String>> tasks = List.of(LoopExecutorTest::fail, () -> "a", () -> "b");
    List<Future<String>> all = executor.invokeAll(tasks);

    assertThat(all).allMatch(Future::isDone);
    assertThat(all.get(2).get()).isEqualTo("b");
    assertThat(executor.invokeAny(tasks)).isEqualTo("a");
    assertThatThrownBy(() -> executor.invokeAny(tasks.subList(0, 1)))
        .isInstanceOf(ExecutionException.class)
        .hasCauseInstanceOf(IOException.class);
    assertThat(executor.invokeAll(tasks, 0, SECONDS)).allMatch(Future::isCancelled);
    assertThatThrownBy(() -> executor.invokeAny(tasks, 0, SECONDS))
        .isInstanceOf(TimeoutException.class);
  }

  @Test
  void timeoutsAndDatesAreVirtual() throws Exception {
    InstantSource dates = loop.instantSource();
    Future<Instant> tomorrow = executor.schedule(dates::instant, 1, DAYS);

    assertThatThrownBy(() -> tomorrow.get(1, HOURS)).isInstanceOf(TimeoutException.class);
    assertThat(dates.instant()).isEqualTo("2025-01-01T01:00:00Z");
    assertThat(tomorrow.get()).isEqualTo("2025-01-02T00:00:00Z");
    assertThat(CompletableFuture.supplyAsync(dates::instant).get()).isEqualTo(tomorrow.get());
  }

  @Test
  void theMainScriptCanAwaitAChain() throws Exception {
    CompletableFuture<Integer> chain =
        CompletableFuture.supplyAsync(() -> 20, executor).thenApplyAsync(n -> n + 1, executor);

    assertThat(loop.await(chain)).isEqualTo(21);
    assertThatThrownBy(() -> loop.await(new CompletableFuture<>()))
        .hasMessageContaining("Nothing is left");
  }

  @Test
  void aTaskCanWaitOnlyForOneThatAFreeThreadCouldRunNow() throws Exception {
    LoopExecutor pool = loop.newExecutor(2);
    assertThat(pool.submit(() -> pool.submit(() -> "inner").get()).get()).isEqualTo("inner");

    Future<?> deadlock = executor.submit(() -> executor.submit(() -> "inner").get());
    Future<?> delayed = pool.submit(() -> pool.schedule(() -> "inner", 1, SECONDS).get());
    assertThatThrownBy(deadlock::get).hasMessageContaining("cannot run until it returns");
    assertThatThrownBy(delayed::get).hasMessageContaining("cannot run until it returns");
  }

  @Test
  void aScriptThatWaitsCannotSwallowAnUncaughtError() {
    Runnable main =
        () -> {
          executor.execute(() -> Integer.parseInt("x"));
          assertThatThrownBy(() -> loop.runFor(Duration.ofHours(1))).isNotNull();
        };
    assertThatThrownBy(() -> loop.run(main)).isInstanceOf(NumberFormatException.class);
  }
}
