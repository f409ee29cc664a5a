package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static dev.gyre.node.embed.Scripts.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallsTest {
  record Line(String item, double price) {}

  record Order(
      long id,
      List<Line> lines,
      Set<DayOfWeek> days,
      Map<Integer, String> notes,
      Instant at,
      Optional<String> coupon) {}

  record Page<T>(T first, List<? extends T> rest) {}

  interface Pages {
    List<? extends Page<Line>> echo(List<Page<Line>> pages);
  }

  interface Orders {
    CompletionStage<Line> find(int id);
  }

  interface Calls {
    CompletableFuture<List<Line>> soon(List<Line> lines);

    int echo(int value);

    void fail();

    default int twice(int value) {
      return 2 * echo(value);
    }
  }

  private final CompletableFuture<Line> found = new CompletableFuture<>();

  @AutoClose
  private final JsRuntime js =
      Scripts.builder()
          .virtualTime()
          .javaModule("orders", Orders.class, id -> found)
          .function(
              "refuse",
              arguments -> {
                throw new IOException("refused " + arguments);
              })
          .start();

  private final JsModule calls = js.module("./calls");

  @Test
  void valuesSurviveTheRoundTrip() {
    Order order =
        new Order(
            Long.MAX_VALUE,
            List.of(new Line("tea", 2)),
            Set.of(DayOfWeek.MONDAY),
            Map.of(1, "ring"),
            Instant.ofEpochMilli(5),
            Optional.empty());

    assertThat(calls.call("echo", Order.class, order).join()).isEqualTo(order);
    assertThat(calls.call("echo", byte[].class, (Object) new byte[] {1, -1}).join())
        .containsExactly(1, -1);
    assertThat(calls.call("echo", String.class, (Object) null).join()).isNull();
    assertThat(
            evaluate(
                    js,
                    "return args.map((a) => a?.constructor.name)",
                    new byte[0],
                    Map.of(),
                    Map.of(1, 2),
                    1L << 60,
                    1L)
                .join())
        .isEqualTo(List.of("Buffer", "Object", "Map", "BigInt", "Number"));
  }

  @Test
  void genericRecordGetsTheTypesThatItsInterfaceNames() {
    List<Page<Line>> pages = List.of(new Page<>(new Line("tea", 1), List.of(new Line("mug", 2))));

    assertThat(calls.bind(Pages.class).echo(pages)).isEqualTo(pages);
  }

  @Test
  void largeNumberConvertsToItsExactValue() {
    assertThat(calls.call("echo", long.class, 0x1p60).join()).isEqualTo(1L << 60);
    assertThat(calls.call("echo", BigDecimal.class, 0.1).join()).isEqualTo("0.1");
    assertThat(failureOf(calls.call("echo", long.class, Double.POSITIVE_INFINITY)))
        .hasMessageContaining("gave Infinity");
  }

  @Test
  void argumentsAreCopiedAtTheCall() {
    List<String> items = new ArrayList<>(List.of("a"));
    CompletableFuture<Object> echoed = calls.call("echo", Object.class, items);
    items.add("b");

    assertThat(echoed.join()).isEqualTo(List.of("a"));
  }

  @Test
  void valueThatDoesNotFitFailsItsCallAlone() {
    assertThat(failureOf(calls.call("echo", int.class, 1.5))).hasMessageContaining("gave 1.5");
    assertThat(failureOf(calls.call("echo", Line.class, Map.of("item", "tea"))))
        .hasMessageContaining("Line.price");
    assertThat(failureOf(evaluate(js, "const a = []; a.push(a); return a")))
        .hasMessageContaining("contains itself");
    assertThat(failureOf(evaluate(js, "return { get a() { throw new Error('getter') } }")))
        .hasMessageContaining("getter");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> calls.call("echo", Object.class, new Thread()))
        .withMessageContaining("java.lang.Thread");
    assertThat(js.isRunning()).isTrue();
  }

  @Test
  void errorArrivesWithItsNameCodeAndStack() {
    JsException error = (JsException) failureOf(calls.call("fail", Void.class));

    assertThat(error.name()).isEqualTo("RangeError");
    assertThat(error.code()).hasValue("E_MANY");
    assertThat(error.jsStack().orElseThrow()).contains("too many", "calls.js:");
  }

  @Test
  void missingModuleOrExportIsNamed() {
    assertThat(failureOf(js.module("absent").call("f", Object.class)))
        .hasMessageContaining("absent");
    assertThat(failureOf(calls.call("toString", Object.class)))
        .hasMessageContainingAll("'toString'", "echo");
  }

  @Test
  void interfaceCallsTheExportsOfItsNames() {
    Calls bound = calls.bind(Calls.class);

    assertThat(bound.soon(List.of(new Line("tea", 1))).join()).containsExactly(new Line("tea", 1));
    assertThat(bound.twice(4)).isEqualTo(8);
    assertThatThrownBy(bound::fail).isInstanceOf(JsException.class);
  }

  @Test
  void javaStageIsAPromise() {
    CompletableFuture<Line> line = js.module("./app.mjs").call("fromJava", Line.class, 7);
    assertThat(calls.call("soon", Integer.class, 1).join()).isOne();
    assertThat(line).isNotDone();
    found.complete(new Line("tea", 3));

    assertThat(line.join()).isEqualTo(new Line("tea", 3));
  }

  @Test
  void javaFailuresAreErrorsThatScriptsCanCatch() {
    String describe = "try { await %s } catch (e) { return `${e.name}: ${e.message}` }";

    assertThat(evaluate(js, describe.formatted("refuse(1)")).join())
        .isEqualTo("IOException: refused [1]");
    assertThat(
            evaluate(
                    js,
                    describe.formatted("args[0]"),
                    CompletableFuture.failedFuture(new IOException("late")))
                .join())
        .isEqualTo("IOException: late");
    assertThat(
            evaluate(js, describe.formatted("require('java:orders').find('x')")).join().toString())
        .contains("Expected int");
  }

  @Test
  void functionsAndPromisesInsideAResultStayUsable() {
    Map<?, ?> result =
        (Map<?, ?>)
            evaluate(js, "return { add: (a, b) => a + b, soon: Promise.resolve(3) }").join();

    assertThat(((JsFunction) result.get("add")).call(Integer.class, 1, 2).join()).isEqualTo(3);
    assertThat(((CompletableFuture<?>) result.get("soon")).join()).isEqualTo(3);
  }

  @Test
  void waitingOnTheLoopsOwnThreadIsRefused() {
    JavaFunction deadlock = arguments -> calls.call("echo", Integer.class, 1).join();

    assertThat(failureOf(evaluate(js, "return args[0]()", deadlock)))
        .hasMessageContaining("never end");
  }

  @Test
  void anHourPassesInVirtualTimeAndShowsInTheLoad() {
    assertThat(calls.call("later", String.class, 3_600_000, "done").join()).isEqualTo("done");
    evaluate(js, "setTimeout(() => {}, 1000)").join();

    assertThat(js.load().idle()).isEqualTo(Duration.ofHours(1));
    assertThat(js.load().timers()).isOne();
    assertThat(js.load().utilization()).isLessThan(0.01);
  }

  @Test
  void consoleGoesToTheGivenStreams() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    try (JsRuntime runtime = Scripts.builder().output(out, err).start()) {
      evaluate(runtime, "console.log('é'); console.error('half \\ud83d')").join();
    }

    assertThat(List.of(out.toString(UTF_8), err.toString(UTF_8)))
        .containsExactly("é\n", "half \ufffd\n");
  }

  @Test
  void eachConsoleCallIsOneLogRecord() {
    List<String> records = new CopyOnWriteArrayList<>();
    Logger backend = Logger.getLogger(CallsTest.class.getName());
    backend.setFilter(record -> !records.add(record.getLevel() + " " + record.getMessage()));
    try (JsRuntime runtime =
        Scripts.builder().output(System.getLogger(backend.getName())).start()) {
      evaluate(
              runtime, "console.log('é {0}\\nb'); console.error('oops'); process.stdout.write('c')")
          .join();
      evaluate(
              runtime, "for (const byte of Buffer.from('€')) process.stdout.write(Buffer.of(byte))")
          .join();
    } finally {
      backend.setFilter(null);
    }

    assertThat(records).containsExactly("INFO é {0}\nb", "WARNING oops", "INFO c", "INFO €");
  }

  @Test
  void modulesLoadFromAJar(@TempDir Path folder) throws IOException {
    Path jar = folder.resolve("app with spaces.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(
            System.out,
            System.err,
            "cf",
            jar.toString(),
            "-C",
            Scripts.FOLDER.getParent().toString(),
            "fixtures");
    Path data = Files.writeString(folder.resolve("data.txt"), "on disk");

    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
        JsRuntime runtime =
            Scripts.bare().modulesOnClassPath(loader, "fixtures").allowRead(data).start()) {
      assertThat(runtime.module("./app.mjs").get("greeting", String.class).join())
          .isEqualTo("Hello, Java");
      assertThat(runtime.module("greeting").call("greet", String.class, "jar").join())
          .isEqualTo("Hello, jar");
      assertThat(
              evaluate(
                      runtime,
                      "return require('fs').readFileSync(args[0], 'utf8')",
                      data.toString())
                  .join())
          .isEqualTo("on disk");
    }
  }
}
