package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static dev.gyre.node.embed.Scripts.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One call neither sees nor harms another. */
class IsolationTest {
  private static final InheritableThreadLocal<String> USER = new InheritableThreadLocal<>();

  /** Holds the loop that calls it until it is opened. */
  private static final class Gate implements JavaFunction {
    final CompletableFuture<Object> reached = new CompletableFuture<>();
    final CompletableFuture<Object> opened = new CompletableFuture<>();

    @Override
    public Object call(List<Object> arguments) throws Exception {
      reached.complete(true);
      return opened.get();
    }
  }

  private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
  @AutoClose private final JsRuntime js = Scripts.builder().output(stderr, stderr).start();
  private final JsModule calls = js.module("./calls.js");
  private final JsModule session = js.module("./session.js");

  @ParameterizedTest
  @ValueSource(strings = {"enter", "enterLater", "enterAndThrow"})
  void storeEndsWithItsCall(String export) {
    assertThat(session.call("who", String.class).join()).isEqualTo("nobody");

    assertThat(
            session.call(export, String.class, "alice").exceptionally(Throwable::getMessage).join())
        .endsWith("alice");
    assertThat(session.call("who", String.class).join()).isEqualTo("nobody");
  }

  @Test
  void callsThatOverlapKeepTheirOwnStores() {
    CompletableFuture<Object> gate = new CompletableFuture<>();
    CompletableFuture<String> alice = session.call("enterAndWait", String.class, "alice", gate);
    CompletableFuture<String> bob = session.call("enterAndWait", String.class, "bob", gate);
    assertThat(session.call("who", String.class).join()).isEqualTo("nobody");
    gate.complete(0);

    assertThat(List.of(alice.join(), bob.join())).containsExactly("alice", "bob");
  }

  @Test
  void functionCallsAndStreamsHaveStoresOfTheirOwn() throws InterruptedException {
    Map<?, ?> functions = session.call("functions", Map.class).join();
    ((JsFunction) functions.get("enter")).call(String.class, "alice").join();
    Reader reader = Reader.of(session.stream("watch", String.class, "bob"), 1);
    assertThat(reader.signals.take()).isEqualTo("bob");

    assertThat(((JsFunction) functions.get("who")).call(String.class).join()).isEqualTo("nobody");
    reader.subscription.join().request(1);
    assertThat(reader.signals.take()).isEqualTo("bob");
  }

  @Test
  void noThreadOfAPoolHasTheThreadLocalsOfItsCallers() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    JavaFunction look =
        arguments ->
            Arrays.asList(USER.get(), Thread.currentThread().getContextClassLoader() == loader);
    USER.set("alice");
    try (JsPool pool = Scripts.builder().function("look", look).startPool(1, 2)) {
      JsModule pooled = pool.module("./calls.js");
      Object first = pooled.call("evaluate", Object.class, "return look()").join();
      failureOf(pooled.call("exit", Object.class, 1));
      Object replaced = pooled.call("evaluate", Object.class, "return look()").join();
      Thread caller = Thread.currentThread();
      CompletableFuture<String> atDeadline = new CompletableFuture<>();
      var unused =
          pooled
              .withDeadline(Duration.ofMillis(50))
              .call("never", Object.class)
              .whenComplete(
                  (result, failure) ->
                      atDeadline.complete(Thread.currentThread() == caller ? null : USER.get()));

      assertThat(List.of(first, replaced)).containsOnly(Arrays.asList(null, true));
      assertThat(atDeadline.join()).isNull();
    } finally {
      USER.remove();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "setTimeout(() => { throw new Error('boom') })",
        "process.nextTick(() => { throw new Error('boom') })",
        "queueMicrotask(() => { throw new Error('boom') })",
        "Promise.reject(new Error('boom'))",
        "await new Promise(setImmediate); Promise.reject(new Error('boom'))",
        "require('fs').stat('none', () => { throw new Error('boom') })",
        "require('stream').Readable.from([]).destroy(new Error('boom'))"
      })
  void uncaughtErrorFailsOnlyTheCallThatCausedIt(String fault) {
    CompletableFuture<Object> gate = new CompletableFuture<>();
    CompletableFuture<Object> bystander = evaluate(js, "return args[0]", gate);

    assertThat(failureOf(evaluate(js, fault + "; await new Promise(() => {})")))
        .isInstanceOf(JsException.class)
        .hasMessageContaining("boom");
    gate.complete(7);
    assertThat(bystander.join()).isEqualTo(7);
  }

  @Test
  void uncaughtErrorOfACallThatHasEndedIsPrinted() {
    evaluate(js, "setImmediate(() => { throw new Error('too late') })").join();

    assertThat(calls.call("soon", Integer.class, 1).join()).isOne();
    assertThat(stderr.toString(UTF_8)).contains("too late");
  }

  @Test
  void uncaughtErrorBetweenItemsEndsTheStream() throws InterruptedException {
    String source =
        "return (async function* () { setImmediate(() => null.boom); yield 1; yield 2 })()";
    Reader reader = Reader.of(calls.stream("evaluate", Integer.class, source), 1);
    reader.signals.take();
    calls.call("soon", Object.class, 0).join();
    reader.subscription.join().request(1);

    assertThat((Throwable) reader.signals.take()).hasMessageContaining("boom");
  }

  @Test
  void callsThatGiveUpSpareALongCallThatIsStillWanted() {
    CompletableFuture<Object> waiting = calls.call("never", Object.class);
    Gate gate = new Gate();
    CompletableFuture<Object> healthy = evaluate(js, "return args[0]()", gate);
    gate.reached.join();

    waiting.cancel(true);
    calls.call("echo", Object.class, 1).cancel(true);
    assertThat(failureOf(calls.withDeadline(Duration.ofMillis(1)).call("echo", Object.class, 1)))
        .isInstanceOf(TimeoutException.class);
    failureOf(calls.withDeadline(Duration.ofMillis(1500)).call("echo", Object.class, 1));
    gate.opened.complete("done");

    assertThat(healthy.join()).isEqualTo("done");
  }

  @Test
  void poolLeavesNoCallBehindARuntimeThatIsHeld() {
    try (JsPool pool = Scripts.builder().startPool(2, 4, 10)) {
      JsModule pooled = pool.module("./calls.js");
      Gate gate = new Gate();
      CompletableFuture<Object> held =
          pooled.call("evaluate", Object.class, "return args[0]()", gate);
      gate.reached.join();

      List<CompletableFuture<Integer>> later =
          IntStream.range(0, 10).mapToObj(i -> pooled.call("soon", Integer.class, i)).toList();

      assertThat(later).map(CompletableFuture::join).containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
      gate.opened.complete("done");
      assertThat(held.join()).isEqualTo("done");
    }
  }

  @Test
  void poolReplacesARuntimeThatGotStuckBetweenCalls() {
    try (JsPool pool = Scripts.builder().startPool(1, 1)) {
      JsModule pooled = pool.module("./calls.js");
      Gate gate = new Gate();
      pooled.call("evaluate", Object.class, "setImmediate(args[0])", gate).join();
      gate.reached.join();
      failureOf(pooled.withDeadline(Duration.ofMillis(200)).call("echo", Object.class, 0));

      assertThat(pooled.call("echo", Integer.class, 1).join()).isOne();
    }
  }

  @Test
  void exitInAPoolWaitsForTheOtherCallsOfItsRuntime() {
    CompletableFuture<Object> exited = new CompletableFuture<>();
    try (JsPool pool =
        Scripts.builder()
            .function("exited", arguments -> exited.complete(arguments.get(0)))
            .startPool(1, 2, 2)) {
      JsModule pooled = pool.module("./calls.js");
      CompletableFuture<Object> gate = new CompletableFuture<>();
      CompletableFuture<Object> bystander =
          pooled.call(
              "evaluate",
              Object.class,
              "globalThis.old = true; process.on('exit', exited); return args[0]",
              gate);

      assertThat(failureOf(pooled.call("exit", Object.class, 3)))
          .isInstanceOf(StoppedException.class)
          .hasMessageContaining("code 3");
      assertThat(pooled.call("evaluate", Object.class, "return globalThis.old").join()).isNull();
      assertThat(exited).isNotDone();
      gate.complete(7);
      assertThat(bystander.join()).isEqualTo(7);
      assertThat(exited.join()).isEqualTo(3);
    }
  }
}
