package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A pool's life, from warming to shutdown. */
class PoolTest {
  @TempDir Path folder;

  private void write(String source) throws IOException {
    Files.writeString(folder.resolve("page.mjs"), source);
  }

  @Test
  void reloadDropsNoCallAndKeepsTheOldModulesIfTheNewAreBroken() throws IOException {
    write("export const render = async (began, gate) => (began?.(), await gate, 'old')");
    try (JsPool pool = Scripts.bare().modules(folder).startPool(1, 5)) {
      JsModule page = pool.module("./page.mjs");
      page.call("render", String.class).join();
      write("export const render = (");
      assertThat(failureOf(pool.reload()))
          .hasMessageContaining("SyntaxError")
          .hasStackTraceContaining("page.mjs:1");

      CompletableFuture<Object> began = new CompletableFuture<>();
      CompletableFuture<Object> gate = new CompletableFuture<>();
      CompletableFuture<String> running =
          page.call("render", String.class, (JavaFunction) began::complete, gate);
      began.join();
      CompletableFuture<String> queued = page.call("render", String.class);
      write("export const render = () => 'new'");
      pool.reload().join();

      assertThat(queued.join()).isEqualTo("new");
      gate.complete(0);
      assertThat(running.join()).isEqualTo("old");
      assertThat(pool.stats().restarts()).isZero();
    }
  }

  @Test
  void stuckCallCostsItsRuntimeButNoOtherCallAndTheNextIsWarmed() {
    try (JsPool pool =
        Scripts.builder()
            .warm("./calls.js", "evaluate", 3, "globalThis.runs = (globalThis.runs ?? 0) + 1")
            .startPool(1, 2, 5)) {
      JsModule calls = pool.module("./calls.js");
      CompletableFuture<Object> began = new CompletableFuture<>();
      CompletableFuture<Object> gate = new CompletableFuture<>();
      CompletableFuture<Integer> bystander = calls.call("echo", Integer.class, gate);
      CompletableFuture<Void> stuck =
          calls.call(
              "evaluate",
              Void.class,
              "runs = -1; args[0](); for (;;);",
              (JavaFunction) began::complete);
      began.join();
      stuck.cancel(true);

      assertThat(calls.call("evaluate", Integer.class, "return runs").join()).isEqualTo(3);
      gate.complete(7);
      assertThat(bystander.join()).isEqualTo(7);
      assertThat(pool.stats().restarts()).isOne();
    }
  }

  @Test
  void moduleThatOutlastsADeadlineStillLoads() throws IOException {
    write("wait(); export const env = () => process.env.NODE_ENV");
    CompletableFuture<Object> gate = new CompletableFuture<>();
    try (JsPool pool =
        Scripts.bare().modules(folder).function("wait", arguments -> gate.get()).startPool(1, 5)) {
      JsModule page = pool.module("./page.mjs");

      assertThat(failureOf(page.withDeadline(Duration.ofSeconds(2)).call("env", String.class)))
          .isInstanceOf(TimeoutException.class);
      gate.complete(0);
      assertThat(page.call("env", String.class).join()).isEqualTo("production");
      assertThat(pool.stats().restarts()).isZero();
    }
  }

  @Test
  void moduleThatCannotBePreloadedFailsTheStart() {
    assertThatIllegalStateException()
        .isThrownBy(() -> Scripts.builder().preload("absent").startPool(1, 1))
        .withMessageContaining("absent");
  }

  @Test
  void shutdownFinishesWhatItAcceptedAndEveryCallIsReported() throws InterruptedException {
    BlockingQueue<CallReport> reports = new LinkedBlockingQueue<>();
    try (JsPool pool = Scripts.builder().onCall(reports::add).startPool(1, 5)) {
      JsModule calls = pool.module("./calls.js");
      CompletableFuture<Object> gate = new CompletableFuture<>();
      CompletableFuture<Integer> running = calls.call("echo", Integer.class, gate);
      CompletableFuture<Integer> queued = calls.call("soon", Integer.class, 2);
      CompletableFuture<Boolean> drained =
          CompletableFuture.supplyAsync(() -> pool.shutdown(Duration.ofMinutes(1)));
      while (pool.isHealthy()) {
        Thread.onSpinWait();
      }
      Throwable refusal = failureOf(calls.call("fail", Void.class));
      gate.complete(1);

      assertThat(drained.join()).isTrue();
      assertThat(refusal).isInstanceOf(StoppedException.class);
      assertThat(running.join() + queued.join()).isEqualTo(3);
      assertThat(reports.take()).extracting("export", "failure").containsExactly("fail", refusal);
      assertThat(reports.take().failure()).isNull();
    }
  }
}
