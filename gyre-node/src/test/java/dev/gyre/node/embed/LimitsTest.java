package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static dev.gyre.node.embed.Scripts.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A careless call meets a limit, and one that waits beside it on the runtime is still answered. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LimitsTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  @AutoClose
  private final JsRuntime js =
      Scripts.builder()
          .heapLimit(24 << 20)
          .resultLimit(1 << 20)
          .outputLimit(10_000)
          .descriptorLimit(16)
          .workerLimit(1)
          .allowRead(Scripts.FOLDER)
          .allowListen("127.0.0.1", 0)
          .allowWorkers()
          .output(out, out)
          .start();

  private CompletableFuture<Object> gate;
  private CompletableFuture<Object> bystander;

  @BeforeEach
  void beginAHealthyCall() {
    gate = new CompletableFuture<>();
    bystander = evaluate(js, "return args[0]", gate);
  }

  @AfterEach
  void finishIt() {
    gate.complete(7);
    assertThat(bystander.join()).isEqualTo(7);
    assertThat(evaluate(js, "return 8").join()).isEqualTo(8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          for (const all = []; ; ) all.push(new Array(1e4).fill(0.5))              | heapLimit
          for (const all = []; ; ) all.push(Buffer.alloc(1e5))                     | heapLimit
          for (const all = new Map(); ; ) all.set(all.size, 'x'.repeat(999))       | heapLimit
          for (const all = []; ; await null) all.push(new Float64Array(1e4))       | heapLimit
          Buffer.alloc(1e9)                                                        | array length
          'x'.repeat(1e8)                                                          | string length
          'x'.repeat(5e6).split('')                                                | heapLimit
          require('crypto').pbkdf2Sync('a', 'b', 1, 1e9, 'sha1')                   | heapLimit
          require('crypto').scryptSync('a', 'b', 1, { N: 2 ** 20, maxmem: 2e9 })   | heapLimit
          new WebAssembly.Memory({ initial: 10000 })                               | allocate
          const a = []; a[1e9] = 1; return a                                       | resultLimit
          let a = 1; for (let i = 0; i < 40; i++) a = [a, a]; return a             | resultLimit
          return Array(100).fill('x'.repeat(1e5))                                  | resultLimit
          """)
  void carelessCallFailsAlone(String script, String named) {
    assertThat(failureOf(evaluate(js, script)))
        .isInstanceOf(JsException.class)
        .message()
        .containsIgnoringCase(named);
  }

  @Test
  void whatTimersHoldCountsAndEndsARuntimeThatCannotLetGo() {
    try (JsRuntime leaky = Gyre.builder().modules(Scripts.FOLDER).heapLimit(24 << 20).start()) {
      assertThat(
              failureOf(evaluate(leaky, "for (;;) setTimeout(() => {}, 1e8, Buffer.alloc(1e5))")))
          .hasMessageContaining("heapLimit");
      leaky.exitCode().toCompletableFuture().join();
    }
  }

  @Test
  void garbageIsNotHeld() {
    assertThat(evaluate(js, "for (let i = 0; i < 300; i++) Buffer.alloc(1e6); return 1").join())
        .isEqualTo(1);
  }

  @Test
  void floodOfOutputEndsItsCall() {
    Throwable failure = failureOf(evaluate(js, "for (;;) console.log('x'.repeat(999))"));
    evaluate(js, "console.log('still heard')").join();

    assertThat(((JsException) failure).code()).hasValue("ERR_OUTPUT_LIMIT");
    assertThat(out.toString(UTF_8)).hasSizeLessThan(11_000).contains("outputLimit", "still heard");
  }

  @Test
  void leakOfFilesOrSocketsLeavesSomeForOtherCalls() {
    String files = "for (let i = 0; i < args[0]; i++) require('fs').openSync('calls.js')";
    String servers =
        """
        for (let i = 0; i < args[0]; i++) {
          await require('events').once(require('net').createServer().listen(0, '127.0.0.1'), 'listening');
        }""";

    for (String leak : List.of(files, servers)) {
      assertThat(((JsException) failureOf(evaluate(js, leak, 17))).code()).hasValue("EMFILE");
      assertThat(evaluate(js, leak, 1).join()).isNull();
    }
    assertThat(evaluate(js, "for (let i = 0; i < 50; i++) require('fs').readFileSync('calls.js')"))
        .succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void workersAreCountedAndHaveTheHeapLimit() {
    String script =
        """
        const { Worker } = require('worker_threads');
        const first = new Worker('for (const all = []; ; ) all.push(new Uint8Array(1e5))', { eval: true });
        try { new Worker('', { eval: true }) } catch (refusal) {
          return [refusal.code, (await require('events').once(first, 'error'))[0].code];
        }""";

    assertThat(evaluate(js, script).join())
        .isEqualTo(List.of("ERR_ACCESS_DENIED", "ERR_WORKER_OUT_OF_MEMORY"));
  }
}
