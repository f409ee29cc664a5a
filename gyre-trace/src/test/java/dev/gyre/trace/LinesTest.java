package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.record.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each callback is put down to the line that a reader would point at. */
class LinesTest {
  @TempDir Path folder;

  /** Each program prints the number of the line at which the printing callback was scheduled. */
  private static void assertLinesAreAsPrinted(Traced traced, int atLeast) {
    List<Event.Output> outputs = traced.all(Event.Output.class);
    assertThat(outputs).as(traced.output()).hasSizeGreaterThanOrEqualTo(atLeast);
    for (Event.Output output : outputs) {
      assertThat(output.callback().scheduledAt().line() + "\n").isEqualTo(output.text());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void listenersOfHttp(boolean isReal) {
    String code =
        """
        const server = http.createServer((request, response) => {
          console.log(1);
          response.end('hi');
        });
        server.listen(0, '127.0.0.1', () => http.get({ port: server.address().port, host: '127.0.0.1', agent: false }, (response) => {
          response.on('data', () => console.log(6));
          response.on('end', () => console.log(7));
          response.once('close', () => server.close());
        }));
        server.on('close', () => console.log(10));
        """;
    Recorder recorder = new Recorder(Limits.DEFAULT);

    assertLinesAreAsPrinted(
        Traced.of(code, recorder, isReal ? RealWorld.create() : new VirtualWorld()), 4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        const file = fs.createReadStream('LICENSE');
        file.on('data', () => console.log(2));
        file.once('end', () => console.log(3));
        file.prependListener('close', (() => console.log(4)).bind(null));
        """,
        """
        let line = 4;
        const shared = () => console.log(line--);
        const stream1 = stream.Readable.from([]).on('close', shared);
        stream1.on('end', shared).resume();
        """,
        """
        const sink = zlib.createGzip().resume();
        sink.write('a', () => console.log(2));
        sink.write('b', () => console.log(3));
        sink.end(() => console.log(4));
        """,
        """
        const child = child_process.spawn(process.execPath, ['-p', '1']);
        child.stdout.on('data', () => console.log(2));
        child.on('exit', () => console.log(3));
        """,
        """
        const { port1, port2 } = new MessageChannel();
        port1.addEventListener('message', () => console.log(2) ?? port1.close());
        const signal = AbortSignal.timeout(5);
        signal.addEventListener('abort', () => console.log(4));
        port2.postMessage(setTimeout(() => {}, 9).hasRef());
        """,
        """
        const worker = new worker_threads.Worker('worker_threads.parentPort.postMessage(1)', { eval: true });
        worker.on('message', () => console.log(2));
        worker.on('exit', () => console.log(3));
        """,
        """
        const lines = readline.createInterface({ input: stream.Readable.from(['a\\n']) });
        lines.on('line', () => console.log(2));
        process.on('exit', () => console.log(3));
        """
      })
  void listenersAndCallbacksOfStreams(String code) {
    assertLinesAreAsPrinted(Traced.of(code), 2);
  }

  @Test
  void secondListenerOfOneCallbackHasItsOwnLine() {
    Traced traced =
        Traced.of(
            """
            const source = stream.Readable.from([]).resume();
            source.on('end', () => {});
            source.on('end', () => {});
            """);

    assertThat(traced.all(Event.Called.class))
        .extracting(Event.Called::listener)
        .containsSubsequence(
            new Event.Listener("end", new Trace.Place(0, 2)),
            new Event.Listener("end", new Trace.Place(0, 3)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"main.mjs", "main.mts"})
  void eachAwaitResumesOnItsOwnLine(String name) throws IOException {
    String code =
        """
        const p = await Promise.resolve(2);
        console.log(await p);
        const pair = [
          console.log(await 4),
          console.log(await 5),
        ];
        const { setTimeout: sleep } = await import('node:timers/promises');
        console.log(await sleep(1, 8));
        async function* numbers() {
          console.log(await 10);
          yield 1;
          console.log((await 6) + (await 6));
        }
        for await (const each of numbers()) {
          await each;
          console.log(await 16);
        }
        const server = (await import('node:http')).createServer((_, out) => out.end('20')).listen(0);
        const answer = await fetch(`http://localhost:${server.address().port}`);
        console.log(Number(await answer.text()));
        server.close();
        """;
    String typed = name.endsWith("ts") ? code.replace("const p =", "const p: number =") : code;
    Traced traced = Traced.of(Files.writeString(folder.resolve(name), typed));

    assertLinesAreAsPrinted(traced, 8);
    assertThat(traced.stacksAtOutput()).startsWith("(top level):2", "(top level):4");
  }

  @Test
  void callWithAnAwaitAmongItsArgumentsKeepsItsName() {
    Traced traced = Traced.of("(async () => {\nfs.readFile(await 'LICENSE', () => {});\n})()");

    assertThat(traced.labels()).contains("readFile: open LICENSE (1 of 4) @2");
  }

  @Test
  void constructorBeginsAtItsOwnLine() {
    Traced traced =
        Traced.of(
            """
            class A {
              size() { return this.constructor(); }
              constructor() {
                this.x = 1;
              }
            }
            class B {}
            new A(), new B();
            """);

    assertThat(traced.all(Event.Called.class))
        .extracting(called -> called.name() + ":" + called.place().line())
        .contains("A:3", "B:7");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void serversWorkIsItsOwn(boolean isReal) {
    String code =
        """
        const server = http.createServer((request, response) => response.end());
        server.listen(0, '127.0.0.1', () => {
          http.get({ port: server.address().port, host: '127.0.0.1', agent: false }, (response) => {
            response.resume();
            server.close();
          });
        });
        """;
    Recorder recorder = new Recorder(Limits.DEFAULT);
    Traced traced = Traced.of(code, recorder, isReal ? RealWorld.create() : new VirtualWorld());

    assertThat(traced.all(Event.Changed.class).stream().map(Event.Changed::callback).distinct())
        .filteredOn(each -> each.label().startsWith("accept") || each.kind().equals("interval"))
        .hasSize(2)
        .allMatch(each -> each.scheduledAt().line() == 2 && !each.isRepeat());
  }

  @Test
  void onlyLaterRoundsOfAnIntervalAreRepeats() {
    Traced traced = Traced.of("let n = 0; const t = setInterval(() => n++ && clearInterval(t), 1)");

    assertThat(traced.ran()).extracting(Callback::isRepeat).containsExactly(false, true);
  }

  @Test
  void filesOfOneNameAreToldApart() throws IOException {
    for (String name : List.of("a", "b")) {
      Path inner = Files.createDirectory(folder.resolve(name));
      Files.writeString(inner.resolve("index.js"), "setImmediate(() => {});");
    }
    String main =
        "require('./a'); require('./b'); for (const n of [1, 2]) require('vm').runInThisContext(n + '', 'x.js');"
            + "require('vm').runInThisContext('3', 'a/b/c.js')";
    Trace trace = Traced.of(Files.writeString(folder.resolve("index.js"), main)).trace();

    assertThat(trace.sources())
        .extracting(Trace.Source::name)
        .containsExactly("index.js", "a/index.js", "b/index.js", "x.js", "x.js (2)", "a/b/c.js");
    assertThat(new String(JsonLines.toBytes(trace), UTF_8))
        .containsOnlyOnce("\"short\":")
        .contains("\"short\":\"c.js\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fs.readFile('LICENSE', () => {})", "fs.promises.readFile('LICENSE')"})
  void readFileThatIsCutShortKnowsItsSteps(String call) {
    Traced traced = Traced.of(call + "; setImmediate(() => process.exit())");

    assertThat(traced.all(Event.Changed.class))
        .filteredOn(changed -> changed.alive() != null && changed.alive().callback() != null)
        .extracting(changed -> changed.alive().callback().label())
        .endsWith("readFile: fstat LICENSE (2 of 4)");
    assertThat(new String(JsonLines.toBytes(traced.trace()), UTF_8)).doesNotContain("of 2)");
  }
}
