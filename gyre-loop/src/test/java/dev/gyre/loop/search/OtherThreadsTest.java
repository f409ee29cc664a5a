package dev.gyre.loop.search;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.CompletableFuture.supplyAsync;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OtherThreadsTest {
  private final ExecutorService pool = Executors.newSingleThreadExecutor();

  @BeforeEach
  void startThePoolsThread() {
    supplyAsync(() -> "", pool).join();
  }

  @AfterEach
  void stopThePool() {
    pool.shutdownNow();
  }

  private static void assertRefused(String why, Consumer<EventLoop> program) {
    assertThatThrownBy(() -> Orders.check(program))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(why, "cannot steer");
  }

  private static void assertCovered(Consumer<EventLoop> program) {
    assertThat(Orders.check(program).end()).isEqualTo(Report.End.EXHAUSTIVE);
  }

  private static void runToEndOn(String thread, Runnable work) {
    CompletableFuture.runAsync(work, task -> new Thread(task, thread).start()).join();
  }

  private static void post(EventLoop loop) {
    try {
      loop.execute(() -> {});
    } catch (RejectedExecutionException ended) {
      // The search has seen the attempt.
    }
  }

  @Test
  void postNamesItsThread() {
    assertRefused("\"feeder\" posted", loop -> runToEndOn("feeder", () -> post(loop)));
  }

  @Test
  void stageThatAnotherThreadCompletes() {
    assertRefused(
        "\"feeder\"",
        loop -> {
          CompletableFuture<String> stage = new CompletableFuture<>();
          Promise.from(loop, stage);
          runToEndOn("feeder", () -> stage.complete(""));
        });
  }

  @Test
  void postAfterTheSearchHasEnded() {
    assertRefused(
        "posted",
        loop -> {
          delayedExecutor(100, MILLISECONDS, pool).execute(() -> post(loop));
          loop.setTimeout(() -> {}, Duration.ofSeconds(1));
        });
  }

  @Test
  void slowStageIsNotTakenForAProgramThatNeverEnds() {
    assertRefused(
        "completed a stage",
        loop -> Promise.from(loop, supplyAsync(() -> "", delayedExecutor(100, MILLISECONDS))));
  }

  @Test
  void threadThatOutlastsTheWait() {
    Semaphore gate = new Semaphore(0);
    assertRefused(
        "starts a thread",
        loop ->
            new Thread(
                    () -> {
                      gate.acquireUninterruptibly();
                      gate.release();
                      post(loop);
                    })
                .start());
    gate.release();
  }

  @Test
  void loopThatIsKeptForLaterIsNotCalledCovered() {
    List<EventLoop> kept = new ArrayList<>();
    Report<?> report = Orders.check(kept::add);
    assertThat(report.end()).isEqualTo(Report.End.UNTRIED);
    assertThat(report.untried()).singleElement().asString().contains("may yet post");
    assertThat(kept).isNotEmpty();
  }

  @Test
  void stageThatANewThreadHadAlreadyCompleted() {
    assertRefused(
        "already complete",
        loop -> {
          CompletableFuture<String> stage = new CompletableFuture<>();
          runToEndOn("feeder", () -> stage.complete(""));
          Promise.from(loop, stage);
        });
  }

  @Test
  void stageThatAPoolHadAlreadyCompleted() {
    assertRefused(
        "already complete",
        loop -> {
          CompletableFuture<String> stage = supplyAsync(() -> "", pool);
          stage.join();
          var unused = stage.thenAcceptAsync(value -> {}, loop);
        });
  }

  @Test
  void completeStageWhoseCallbackPosts() {
    assertRefused(
        "already complete",
        loop -> {
          CompletableFuture<String> stage = supplyAsync(() -> "", pool);
          stage.join();
          var unused = stage.thenRun(() -> post(loop));
        });
  }

  @Test
  void threadThatNeverTouchesTheLoopIsNoFault() {
    assertCovered(
        loop -> {
          loop.submit(() -> supplyAsync(() -> "", pool).join());
          loop.execute(() -> {});
        });
  }

  @Test
  void loopsOwnPostsAndStagesAreCovered() {
    assertCovered(
        loop -> {
          CompletableFuture<String> stage = new CompletableFuture<>();
          Promise.from(loop, stage);
          Promise.from(loop, completedFuture(""));
          Promise.from(loop, supplyAsync(() -> "", loop));
          loop.submit(() -> stage.complete(""));
          loop.setImmediate(() -> loop.execute(() -> {}));
        });
  }

  @Test
  void keepingTheLatestLoopIsNoFault() {
    AtomicReference<EventLoop> latest = new AtomicReference<>();
    assertCovered(
        loop -> {
          latest.set(loop);
          loop.submit(() -> "");
        });
  }

  @Test
  void postFromSubmittedWorkFallsOnEitherSideOfItsResult() {
    Report<List<String>> report =
        Orders.results(
            Bounds.DEFAULT.withThreads(2),
            loop -> {
              List<String> log = new ArrayList<>();
              loop.submit(
                      () -> {
                        loop.execute(() -> log.add("progress"));
                        return "done";
                      })
                  .thenAccept(log::add);
              return log;
            });
    assertThat(report.isExhaustive()).isTrue();
    assertThat(report.outcomes())
        .containsExactly(List.of("done", "progress"), List.of("progress", "done"));
  }
}
