package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.Phase;
import dev.gyre.loop.Queue;
import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import dev.gyre.trace.Event.Change;
import dev.gyre.trace.Event.Ending;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.record.Recorder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RecorderTest {
  @TempDir Path folder;

  static List<Path> examples() throws IOException {
    try (Stream<Path> files = Files.list(Traced.ROOT.resolve("examples"))) {
      return files.filter(file -> file.toString().endsWith(".js")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void tracingChangesNothingAndMissesNothing(Path example) {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    Program program = Traced.program(new Program.File("" + example), example.getParent(), plain);
    int code = new Spec(Traced.ENGINE, Machine.real(new VirtualWorld()), program).run();
    Traced traced = Traced.of(example);

    assertThat(traced.output()).isEqualTo(plain.toString(UTF_8));
    assertThat(traced.trace().exit().code()).isEqualTo(code);
    assertThat(JsonLines.toBytes(Traced.of(example).trace()))
        .isEqualTo(JsonLines.toBytes(traced.trace()));
    Set<Callback> queued = new HashSet<>();
    for (Event.Changed changed : traced.all(Event.Changed.class)) {
      if (changed.change() == Change.ENQUEUE) {
        queued.add(changed.callback());
      } else if (changed.change() == Change.BEGIN && traced.ran().contains(changed.callback())) {
        assertThat(queued.remove(changed.callback())).isTrue();
      }
    }
  }

  @Test
  void labelsEachAwaitAndHiddenHopWithItsOwnLine() {
    Traced traced =
        Traced.of(
            """
            async function load() {
              await null;
              return Promise.resolve(1);
            }
            load()
              .catch(() => {})
              .then(function show() {});
            """);

    assertThat(traced.labels())
        .containsExactly(
            "await @2",
            "hop: call then() to follow a promise @3",
            "hop: settle the outer promise @3",
            "hop: pass the value on @6",
            "then @7");
    assertThat(traced.ran())
        .extracting(Callback::name)
        .containsExactly("load", "(internal)", "(internal)", "(internal)", "show");
  }

  @Test
  void labelsCombinatorsRejectionsAndFinally() {
    Traced traced =
        Traced.of(
            """
            Promise.all([1]);
            Promise.reject(1).then(() => {}).catch(() => {});
            queueMicrotask(() => {});
            Promise.resolve().finally(function tidy() {});
            """);

    assertThat(traced.labels())
        .startsWith(
            "hop: collect a result via all() @1",
            "hop: pass the rejection on @2",
            "queueMicrotask @3",
            "finally @4",
            "catch @2",
            "hop: restore the result after finally @4");
    assertThat(traced.ran().get(3).name()).isEqualTo("tidy");
  }

  @Test
  void forAwaitWaitsAtItsHead() {
    Traced traced =
        Traced.of(
            """
            (async () => {
              for await (const x of [1, 2]) {
                console.log(x);
              }
            })();
            """);

    assertThat(traced.labels())
        .contains("await @2", "hop: step an async iterator @2")
        .allMatch(label -> label.endsWith("@2"));
  }

  @Test
  void timerWaitsBeforeItIsReadyAndKnowsItsCause() {
    Traced traced =
        Traced.of(
            """
            const never = setTimeout(() => {}, 50);
            setImmediate(function first() {
              setTimeout(function second() { clearTimeout(never); }, 10);
            });
            """);
    Callback second = traced.ran().get(1);

    assertThat(second.cause().name()).isEqualTo("first");
    assertThat(second.cause().cause().queue()).isEqualTo(Queue.MAIN);
    assertThat(traced.all(Event.Changed.class))
        .filteredOn(changed -> changed.callback().queue() == Queue.TIMERS)
        .extracting(
            each -> each.change() + " " + each.callback().delay() + " " + each.time() / 1_000_000)
        .containsExactly(
            "WAIT 50 0", "WAIT 10 1", "ENQUEUE 10 11", "BEGIN 10 11", "CANCEL 50 11", "END 10 11");
  }

  @Test
  void readFileShowsItsFourSteps() {
    Traced traced = Traced.of("\nrequire('fs').readFile('LICENSE', function done() {});");

    assertThat(traced.labels())
        .containsExactly(
            "readFile: open LICENSE (1 of 4) @2",
            "readFile: fstat LICENSE (2 of 4) @2",
            "readFile: read LICENSE (3 of 4) @2",
            "readFile: close LICENSE (4 of 4) @2");
    assertThat(traced.ran().get(3).name()).isEqualTo("done");
  }

  @Test
  void socketKeepsTheLoopAliveAndClosesInTheClosePhase() {
    Traced traced =
        Traced.of(
            """
            const net = require('net');
            const server = net.createServer((socket) => socket.end()).listen(0, '127.0.0.1', () => {
              const client = net.connect(server.address().port, '127.0.0.1').resume();
              client.on('close', function closed() { setTimeout(() => server.close(), 5); });
            });
            """);

    assertThat(traced.ran())
        .filteredOn(callback -> callback.name().equals("closed"))
        .extracting(Callback::queue)
        .containsExactly(Queue.CLOSE);
    assertThat(traced.all(Event.PhaseBegan.class))
        .extracting(Event.PhaseBegan::alive)
        .contains(new Event.Alive(null, "server", new Trace.Place(0, 2)));
  }

  @Test
  void followsTheStackThroughCallsGeneratorsAndAwaits() {
    Traced traced =
        Traced.of(
            """
            function* numbers() {
              yield 1;
              console.log('generator');
            }
            async function main() {
              [...numbers()];
              if (true) {
                await 0;
              }
              console.log('resumed');
            }
            main();
            """);

    assertThat(traced.stacksAtOutput())
        .containsExactly("(top level):12 main:6 numbers:3", "main:10");
  }

  @Test
  void longComputationIsLeftOutButItsOutputKeepsItsStack() {
    Traced traced =
        Traced.of(
            """
            const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
            const show = (n) => console.log(n);
            show(fib(22));
            """);

    assertThat(traced.all(Event.Skipped.class)).hasSize(1);
    assertThat(traced.trace().events()).hasSizeLessThan(5_000);
    assertThat(traced.stacksAtOutput()).containsExactly("(top level):3 show:2");
  }

  @Test
  void stackOverflowStaysARangeError() {
    Traced traced =
        Traced.of("const f = () => [1].map(f); try { f(); } catch (e) { console.log(e.name); }");

    assertThat(traced.output()).isEqualTo("RangeError\n");
    assertThat(traced.stacksAtOutput()).containsExactly("(top level):1");
  }

  @Test
  void tracesModulesAndHoldsOnlyOwnSourcesThatRan() throws IOException {
    Path library = Files.createDirectories(folder.resolve("node_modules/library"));
    Files.writeString(library.resolve("index.js"), "module.exports = 1;");
    Files.writeString(folder.resolve("unused.mjs"), "");
    Files.writeString(folder.resolve("lib.mjs"), "console.log('lib');");
    String main =
        "import './lib.mjs';\nimport 'library';\nawait 0;\nconsole.log(eval('1'));\nthrow Error('no');";
    Traced traced = Traced.of(Files.writeString(folder.resolve("main.mjs"), main));

    assertThat(traced.trace().sources())
        .extracting(Trace.Source::name)
        .containsExactly("lib.mjs", "main.mjs");
    assertThat(traced.stacksAtOutput()).startsWith("(top level):1", "(top level):4");
    assertThat(traced.all(Event.Failed.class))
        .extracting(Event.Failed::place)
        .containsExactly(new Trace.Place(1, 5));
    assertThat(traced.trace().exit().reason()).isEqualTo(Ending.ERROR);
  }

  @Test
  void scriptThatThrowsKeepsItsTrace() {
    Traced traced =
        Traced.of("setTimeout(() => {}, 9);\nsetImmediate(() => {\n throw TypeError('no');\n});");
    Event.Failed failed = traced.all(Event.Failed.class).get(0);

    assertThat(failed.message()).isEqualTo("TypeError: no");
    assertThat(failed.place().line()).isEqualTo(3);
    assertThat(failed.callback().queue()).isEqualTo(Queue.CHECK);
    assertThat(traced.trace().exit())
        .extracting(Event.Exit::code, Event.Exit::reason, Event.Exit::left)
        .containsExactly(1, Ending.ERROR, 1);
  }

  @Test
  void unhandledRejectionIsAnError() {
    Event.Failed failed =
        Traced.of("\nPromise.reject(Error('no'));").all(Event.Failed.class).get(0);

    assertThat(failed.rejection()).isTrue();
    assertThat(failed.place().line()).isEqualTo(2);
  }

  @Test
  void describingAnErrorRunsNoGetter() {
    String code =
        """
        process.on('uncaughtException', () => {});
        throw { get message() { console.log('ran'); }, toString() { console.log('ran'); } };
        """;
    Traced traced = Traced.of(code);

    assertThat(traced.output()).isEmpty();
    assertThat(traced.all(Event.Failed.class)).hasSize(1);
    assertThat(traced.trace().exit().reason()).isEqualTo(Ending.IDLE);
  }

  @Test
  void saysWhatKeepsTheLoopAliveAndWhyItExits() {
    Traced traced = Traced.of("setTimeout(() => {}, 90).unref();\nsetTimeout(() => {}, 5);");

    assertThat(traced.all(Event.PhaseBegan.class))
        .filteredOn(began -> began.phase() == Phase.PENDING)
        .extracting(began -> began.alive().callback().scheduledAt().line())
        .containsExactly(2);
    assertThat(traced.trace().exit().message()).contains("Nothing keeps", "1 callback never ran");
    assertThat(Traced.of("process.exit(3)").trace().exit().reason()).isEqualTo(Ending.EXIT);
    assertThat(Traced.of("process.kill(process.pid)").trace().exit().message()).contains("signal");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "process.exit(134) | exit | called process.exit",
        "process.abort() | abort | called process.abort",
        "process.on('exit', process.abort) | abort | called process.abort",
        "process.on('uncaughtException', process.abort); throw 1 | abort | called process.abort",
        "process.on('exit', () => process.kill(process.pid, 'SIGABRT')) | signal | a signal"
      })
  void namesWhatCutTheRunShort(String code, String by, String words) {
    Trace trace = Traced.of(code).trace();

    assertThat(trace.exit().message()).contains(words);
    assertThat(new String(JsonLines.toBytes(trace), UTF_8))
        .contains("\"code\":134,\"reason\":\"exit\",\"by\":\"" + by + "\"");
  }

  @Test
  void namesTheWorkingDirectoryWithNoPath() {
    Trace trace = Traced.of("require('fs').stat('.', () => {})").trace();

    assertThat(new String(JsonLines.toBytes(trace), UTF_8)).contains("\"stat .\"");
  }

  @Test
  void characterSplitBetweenWritesStaysWhole() {
    String code = "for (const b of Buffer.from('\\u20ac')) process.stdout.write(Buffer.of(b));";

    assertThat(Traced.of(code).output()).isEqualTo("\u20ac");
  }

  @Test
  void replayHasItsDelayBeforeWhatFollowsFromIt() {
    String code = "setTimeout(() => {}, 5);\nfs.stat('LICENSE', () => {});";
    Schedule stall = new Schedule(List.of(), Map.of(1, 7L));
    Trace trace =
        Traced.of(code, new Recorder(Limits.DEFAULT), ScheduledWorld.replaying(stall)).trace();

    assertThat(trace.events().get(trace.firstDelay()))
        .isInstanceOfSatisfying(
            Event.Delayed.class, delay -> assertThat(delay.text()).endsWith("stalls for 7 ms"));
    assertThat(trace.events().subList(0, trace.firstDelay()))
        .noneMatch(
            event -> event instanceof Event.Changed changed && changed.change() == Change.ENQUEUE);
    assertThat(Traced.of(code).trace().firstDelay()).isEqualTo(-1);
  }

  @Test
  void realTimeRecordsRealDurations() {
    String code = "const end = performance.now() + 3; while (performance.now() < end);";
    Traced traced = Traced.of(code, new Recorder(Limits.DEFAULT), RealWorld.create());
    List<Event.Changed> main = traced.all(Event.Changed.class);

    assertThat(traced.trace().virtualTime()).isFalse();
    assertThat(main.get(1).time() - main.get(0).time()).isGreaterThanOrEqualTo(3_000_000);
  }
}
