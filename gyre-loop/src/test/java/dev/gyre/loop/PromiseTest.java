package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PromiseTest extends LoopTest {
  private final Promise<String> ready = Promise.resolve(loop, "ready");

  /** The expected order is what Node prints for the same chains. */
  @Test
  void takesAsManyHopsAsJavaScript() {
    ready.andFinally(() -> {}).thenAccept(value -> log.add("finally"));
    ready.thenCompose(value -> ready).thenAccept(value -> log.add("promise"));
    ready.then(value -> value).thenAccept(value -> log.add("value"));
    Promise.all(loop, List.of(ready, ready)).thenAccept(values -> log.add("all"));
    Promise<?> hops = ready;
    for (String hop : List.of("1", "2", "3", "4")) {
      hops = hops.thenAccept(value -> log.add(hop));
    }

    assertRuns("1", "value", "all", "2", "3", "finally", "promise", "4");
  }

  @Test
  void throwSkipsToTheNextRecovery() {
    ready
        .<String>then(
            value -> {
              throw new IOException("disk");
            })
        .then(value -> "skipped")
        .andFinally(log("finally"))
        .recoverWith(failure -> Promise.resolve(loop, failure.getMessage()))
        .thenAccept(log::add);

    assertRuns("finally", "disk");
  }

  @Test
  void onlyTheFirstSettlementCounts() {
    Promise.Resolvers<String> slow = Promise.withResolvers(loop);
    Promise.Resolvers<String> quick = Promise.withResolvers(loop);
    Promise.race(loop, List.of(slow.promise(), quick.promise())).thenAccept(log::add);
    quick.resolve("first");
    quick.reject(new IOException());
    slow.resolve("second");
    Promise.race(loop, List.of(quick.promise())).thenAccept(log::add);

    assertRuns("first", "first");
  }

  @Test
  void rejectionIsUnhandledOnlyWhenBothQueuesHaveRunDry() {
    loop.onUncaught(failure -> log.add("unhandled " + failure.getMessage()));
    Promise<String> rescued = Promise.reject(loop, new IOException("rescued"));
    Promise.reject(loop, new IOException("abandoned"));
    loop.queueMicrotask(
        () -> loop.nextTick(() -> rescued.recover(Throwable::getMessage).thenAccept(log::add)));

    assertRuns("rescued", "unhandled abandoned");
  }

  @Test
  void unhandledRejectionEndsTheRunByDefault() {
    IOException failure = new IOException();
    Promise.reject(loop, failure);

    assertThatThrownBy(loop::run).hasCause(failure);
  }

  @Test
  void pendingStageKeepsTheLoopAliveAndSettlesOnItsThread() {
    CompletableFuture<String> stage = new CompletableFuture<>();
    CompletableFuture<Thread> result =
        Promise.from(loop, stage)
            .then(value -> Thread.currentThread())
            .toCompletionStage()
            .toCompletableFuture();
    loop.setImmediate(() -> new Thread(() -> stage.complete("done")).start());
    loop.run();

    assertThat(result).isCompletedWithValue(Thread.currentThread());
  }

  @Test
  void failedStageRejectsWithItsOwnCause() {
    CompletableFuture<String> failed = CompletableFuture.failedFuture(new IOException("cause"));
    Promise.<String>from(loop, failed.thenApply(String::trim))
        .recover(Throwable::getMessage)
        .thenAccept(log::add);

    assertRuns("cause");
  }

  @Test
  void stageOfAPromiseThatNeverSettlesIsCancelled() {
    var stage = Promise.withResolvers(loop).promise().toCompletionStage().toCompletableFuture();
    loop.run();

    assertThat(stage).isCancelled();
  }
}
