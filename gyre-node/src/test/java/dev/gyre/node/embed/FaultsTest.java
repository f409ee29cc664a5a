package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static dev.gyre.node.embed.Scripts.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.math.BigInteger;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest {
  @AutoClose private final JsRuntime js = Scripts.builder().start();
  private final JsModule calls = js.module("./calls.js");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (;;) try { for (;;); } catch {} finally { continue; }",
        "await new Promise(function again() { process.nextTick(again); })",
        "await new Promise(function again() { process.nextTick(again); for (;;); })",
        "await new Promise(function again() { queueMicrotask(again); for (;;); })",
        "await new Promise(function again() { Promise.resolve().then(again); for (;;); })",
        "await new Promise(function again() { Promise.reject().catch(again); for (;;); })",
        "await (async function again() { await null; again(); for (;;); })()",
        "for (;;) await null",
        "require('crypto').pbkdf2Sync('a', 'b', 2e9, 32, 'sha256')",
        "/^(a+)+\\1$/.test('a'.repeat(99) + 'b')",
        "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)",
        "args[1]()"
      })
  void cancelFreesAStuckLoopAndSparesEveryOtherCall(String endless) {
    CompletableFuture<Object> gate = new CompletableFuture<>();
    CompletableFuture<Object> bystander = evaluate(js, "return args[0]", gate);
    CompletableFuture<Object> began = new CompletableFuture<>();
    JavaFunction blocks =
        arguments -> {
          new CountDownLatch(1).await();
          return null;
        };
    CompletableFuture<Object> stuck =
        evaluate(js, "args[0]();" + endless, (JavaFunction) began::complete, blocks);
    began.join();
    stuck.cancel(true);
    gate.complete(7);

    assertThat(bystander.join()).isEqualTo(7);
    assertThat(calls.call("echo", Integer.class, 1).join()).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"3n ** 400000000n", "1n << 9000000000n", "BigInt('9'.repeat(1e6))"})
  void bigIntThatNoDeadlineCouldStopIsRefused(String huge) {
    assumeFalse(Scripts.isIsolated);

    assertThat(failureOf(evaluate(js, huge))).hasMessageContaining("BigInt");
    assertThat(
            evaluate(js, "return String(args[0] ** args[0] * args[0] << args[0])", BigInteger.TWO)
                .join())
        .isEqualTo("32");
  }

  @Test
  void abandonedCallThatComputesInSlicesIsEnded() {
    CompletableFuture<Object> began = new CompletableFuture<>();
    CompletableFuture<Object> ended = new CompletableFuture<>();
    String slices = "for (args[0](); ; await new Promise(setImmediate)) for (let i = 1e4; i--; );";
    CompletableFuture<Object> call =
        evaluate(
            js,
            "try { " + slices + " } finally { args[1]() }",
            (JavaFunction) began::complete,
            (JavaFunction) ended::complete);
    began.join();
    call.cancel(true);

    assertThat(ended).succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void deadlineSparesALoopThatStillTurns() {
    calls.call("echo", Object.class, 0).join();

    assertThat(failureOf(calls.withDeadline(Duration.ofMillis(1)).call("never", Object.class)))
        .isInstanceOf(TimeoutException.class)
        .hasMessageContaining("1 ms");
    assertThat(calls.call("soon", Integer.class, 1).join()).isOne();
    assertThat(js.outstandingCalls()).isLessThan(2);
  }

  @Test
  void exitAndSignalsEndOnlyThatRuntime() {
    assertThat(failureOf(calls.call("exit", Object.class, 3))).hasMessageContaining("code 3");
    try (JsRuntime other = Scripts.builder().start()) {
      assertThat(failureOf(evaluate(other, "process.kill(process.pid)")))
          .hasMessageContaining("code 143");
    }
  }

  @Test
  void blockedLoopIsReportedWithItsLine() {
    CompletableFuture<BlockedLoop> report = new CompletableFuture<>();
    RuntimeBuilder builder =
        Scripts.builder()
            .onBlocked(
                Duration.ofMillis(40),
                blocked -> {
                  if (blocked.source().contains("for (;;)")) {
                    report.complete(blocked);
                  }
                });
    try (JsRuntime runtime = builder.start()) {
      runtime.module("./calls.js").call("echo", Object.class, 0).join();
      CompletableFuture<Object> spinning = runtime.module("./calls.js").call("spin", Object.class);

      assertThat(report.join().toString()).endsWith("calls.js:20");
      assertThat(runtime.load().delay()).isPositive();
      assertThat(spinning).isNotDone();
    }
  }

  @Test
  void poolRefusesWhenFullAndReplacesADeadRuntime() {
    try (JsPool pool = Scripts.builder().startPool(1, 1)) {
      JsModule pooled = pool.module("./calls.js");
      CompletableFuture<Object> gate = new CompletableFuture<>();
      CompletableFuture<Object> dying =
          pooled.call("evaluate", Object.class, "await args[0]; process.exit()", gate);
      CompletableFuture<Integer> queued = pooled.call("echo", Integer.class, 1);

      assertThat(failureOf(pooled.call("echo", Object.class, 2)))
          .isInstanceOf(RejectedExecutionException.class);
      gate.complete(0);
      assertThat(failureOf(dying)).isInstanceOf(StoppedException.class);
      assertThat(queued.join()).isOne();
    }
  }
}
