package dev.gyre.loop;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("FutureReturnValueIgnored")
class ExecutorThreadsTest {
  private final EventLoop loop = EventLoop.create();
  private final LoopExecutor executor = loop.newExecutor();

  /** Runs the loop for as long as another thread runs {@code client}. */
  private <T> T fromAnotherThread(Callable<T> client) throws Exception {
    Handle held = loop.openHandle("client");
    FutureTask<T> task = new FutureTask<>(client);
    new Thread(
            () -> {
              task.run();
              loop.execute(held::close);
            })
        .start();
    loop.run();
    return task.get();
  }

  @Test
  void anotherThreadSubmitsCancelsAndWaits() throws Exception {
    Thread own = Thread.currentThread();
    List<Integer> order = new ArrayList<>();
    boolean terminated =
        fromAnotherThread(
            () -> {
              IntStream.range(0, 1_000).forEach(n -> executor.execute(() -> order.add(n)));
              Future<?> never = executor.schedule(() -> order.add(-1), 1, DAYS);
              assertThat(executor.schedule(Thread::currentThread, 1, MILLISECONDS).get())
                  .isSameAs(own);
              assertThat(executor.invokeAny(List.<Callable<Integer>>of(() -> 7))).isEqualTo(7);
              never.cancel(false);
              executor.shutdown();
              return executor.awaitTermination(1, DAYS);
            });

    assertThat(terminated).isTrue();
    assertThat(order).isSorted().hasSize(1_000);
  }

  @Test
  void shutdownNowInterruptsTheTaskAndNotTheLoop() throws Exception {
    CountDownLatch begun = new CountDownLatch(1);
    Future<Boolean> blocked =
        executor.submit(
            () -> {
              begun.countDown();
              while (!Thread.currentThread().isInterrupted()) {
                Thread.onSpinWait();
              }
              return true;
            });
    fromAnotherThread(
        () -> {
          begun.await();
          return executor.shutdownNow();
        });

    assertThat(Thread.interrupted()).isFalse();
    assertThat(blocked.get()).isTrue();
  }

  @Test
  void aJoinOnTheLoopsThreadIsReported() {
    Logger logger = Logger.getLogger("dev.gyre");
    CompletableFuture<String> future = CompletableFuture.supplyAsync(() -> "ran", executor);
    logger.setFilter(
        record -> {
          future.complete(record.getMessage());
          return false;
        });
    try {
      assertThat(future.join()).contains("loop.await(future)");
    } finally {
      logger.setFilter(null);
      loop.run();
    }
  }
}
