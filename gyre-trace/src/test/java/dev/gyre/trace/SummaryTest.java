package dev.gyre.trace;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.node.host.Program;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.SavedTrace;
import dev.gyre.trace.output.SummaryText;
import dev.gyre.trace.record.Recorder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTest {
  private static final Limits FEW = new Limits(300, 1_000_000, 1, 60);
  private static final String SLOW =
      """
      function crunch() { const end = Date.now() + 200; while (Date.now() < end); }
      let rounds = 0;
      const timer = setInterval(function poll() {
        if (++rounds < 50) return;
        clearInterval(timer);
        fs.stat('.', () => process.nextTick(crunch));
      }, 10);
      """;

  static List<String> rows(Trace trace, String key) {
    return trace.summary().sections().stream()
        .filter(section -> section.key().equals(key))
        .flatMap(section -> section.rows().stream())
        .map(row -> row.figure() + " | " + row.text())
        .toList();
  }

  private static String text(Trace trace) throws IOException {
    StringWriter out = new StringWriter();
    SummaryText.write(trace, out, false);
    return out.toString();
  }

  private static SavedTrace.Opened open(byte[] bytes) throws Exception {
    return SavedTrace.open(new ByteArrayInputStream(bytes));
  }

  @Test
  void longestCallbackHasItsLineAndAShortChainOfCauses() {
    Trace trace = Traced.of(SLOW).trace();

    assertThat(rows(trace, "longest").get(0))
        .matches("20\\d(\\.\\d)? ms .*")
        .endsWith(
            "crunch [eval]:1 <- nextTick at [eval]:6 <- stat . at [eval]:6"
                + " <- setInterval 10 ms (poll) at [eval]:3 <- main script");
    assertThat(rows(trace, "phases"))
        .anyMatch(row -> row.equals("0 ms | timers: 50 callbacks"))
        .anyMatch(row -> row.matches("20.* poll: 2 callbacks, with 1 microtask among them"));
    assertThat(rows(trace, "waits"))
        .containsExactly("499 ms | setInterval 10 ms -> poll, scheduled at [eval]:3");
  }

  @Test
  void withoutAClockCallbacksAreRankedByTheirStatements() {
    String code = "setImmediate(function busy() { for (let i = 0; i < 99; i++) Math.abs(i); });";

    assertThat(rows(Traced.of(code).trace(), "longest").get(0))
        .matches("\\d{3} statements . busy .*");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void limitLeavesWhatKeepsTheLoopAliveAndNoMoreEvents(boolean isReal) {
    String code =
        """
        net.createServer().listen(0, '127.0.0.1');
        setInterval(function beat() { console.log('x'); }, 1);
        for (const n of [1, 2]) setTimeout(() => {}, 1e9);
        setTimeout(() => {}, 1e9).unref();
        """;
    StringBuilder printed = new StringBuilder();
    Recorder recorder = new Recorder(FEW).summaryOnly(printed::append);
    Trace trace =
        Traced.of(code, recorder, isReal ? RealWorld.create() : new VirtualWorld()).trace();

    assertThat(rows(trace, "alive"))
        .containsExactlyInAnyOrder(
            "1 | server, opened by listen() at [eval]:1",
            "1 | setInterval 1 ms -> beat, scheduled at [eval]:2",
            "2 | setTimeout 1000000000 ms, scheduled at [eval]:3");
    assertThat(trace.events()).hasExactlyElementsOfTypes(Event.Stopped.class, Event.Exit.class);
    assertThat(printed).startsWith("x\nx\n");
  }

  @Test
  void serverThatNothingCanReachIsNotWaitedFor() throws IOException {
    Recorder recorder = new Recorder(Limits.DEFAULT).timed();
    Trace trace = Traced.of("net.createServer().listen(0)", recorder, new VirtualWorld()).trace();

    assertThat(text(trace))
        .contains("nothing can reach it", "server, opened by listen() at [eval]:1");
  }

  @Test
  void onlyTheProgramsOwnPendingPromisesAreListed() {
    String code =
        """
        const never = new Promise(() => {});
        for (const n of [1, 2]) (async () => {
          await never;
        })();
        Promise.resolve(1).then(() => fs.promises.readFile('LICENSE')).finally(() => {});
        Promise.reject(1).catch(() => {});
        (async () => { for await (const x of stream.Readable.from([1])) await x; })();
        new Blob(['a']).stream().getReader().read();
        Promise.withResolvers();
        """;

    assertThat(rows(Traced.of(code).trace(), "promises"))
        .containsExactlyInAnyOrder(
            "1 | new Promise() at [eval]:1",
            "2 | await at [eval]:3",
            "2 | a call at [eval]:4",
            "1 | withResolvers() at [eval]:9");
  }

  @Test
  void linesOfATestRunnerAreThoseOfItsTests(@TempDir Path folder) throws IOException {
    Path runner = Files.createDirectories(folder.resolve("node_modules/runner/bin"));
    Files.writeString(runner.resolve("run.js"), "require('../../../test.js');");
    Files.writeString(
        runner.resolveSibling("every.js"), "module.exports = (f) => setInterval(f, 5);");
    Files.writeString(folder.resolve("test.js"), "\nrequire('runner/every')(() => {});");
    Program program =
        Traced.program(
            new Program.File("node_modules/runner/bin/run.js"),
            folder,
            OutputStream.nullOutputStream());

    assertThat(rows(new Recorder(FEW).run(Traced.ENGINE, new VirtualWorld(), program), "alive"))
        .containsExactly("1 | setInterval 5 ms, scheduled at test.js:2");
  }

  @Test
  void savedTraceGivesTheSameReportHoweverAShellSavedIt() throws Exception {
    Trace trace =
        Traced.of(SLOW + "new worker_threads.Worker('1', { eval: true }); process.title").trace();
    String saved = new String(JsonLines.toBytes(trace), UTF_8);
    String marked = "\ufeff" + saved.replace("\n", "\r\n");

    for (byte[] bytes :
        List.of(saved.getBytes(UTF_8), marked.getBytes(UTF_8), marked.getBytes(UTF_16LE))) {
      assertThat(text(open(bytes).outline())).isEqualTo(text(trace)).contains("worker 1: Longest");
    }
  }

  @Test
  void traceThatWasSavedWithoutASummaryGetsOne() throws Exception {
    Trace trace = Traced.of(SLOW + "setInterval(() => {}, 99);", FEW).trace();
    Trace bare = new Trace(trace.entry(), true, trace.sources(), trace.events());
    SavedTrace.Opened opened = open(JsonLines.toBytes(bare));

    assertThat(rows(opened.outline(), "longest").get(0)).isEqualTo(rows(trace, "longest").get(0));
    assertThat(rows(opened.outline(), "alive")).isEqualTo(rows(trace, "alive"));
    assertThat(open(opened.jsonLines()).outline().summary()).isEqualTo(opened.outline().summary());
  }

  @Test
  void namesCannotSteerTheTerminal() throws IOException {
    Trace trace =
        Traced.of("vm.runInThisContext('setImmediate(() => { Date; })', '\\x1b[2J')").trace();

    assertThat(text(trace)).contains("\\x1b[2J").doesNotContain("\033");
  }
}
