package dev.gyre.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report.End;
import dev.gyre.node.engine.realm.NativeFunction;
import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Host;
import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import dev.gyre.trace.record.Recorder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplorerTest {
  /** No result here may depend on how fast the machine is. */
  static final Bounds UNHURRIED = Bounds.DEFAULT.withTime(Duration.ofMinutes(2)).withThreads(2);

  static final Bounds ANY_IO = UNHURRIED.withIo(Bounds.UNLIMITED);

  private static final OutputStream NONE = OutputStream.nullOutputStream();

  @Test
  void namesTheCallThatIsSlow() {
    Exploration found =
        Fixtures.explorer("steady/timer-or-read.js").explore(UNHURRIED.withThreads(1));

    assertThat(found.isExhaustive()).isTrue();
    assertThat(found.outcomes())
        .map(Outcome::stdout)
        .containsExactly("read\ntimer\n", "timer\nread\n");
    Remark delay = found.outcomes().get(1).delays().get(0);
    assertThat(delay.text())
        .matches("The \\w+ step of readFile at line 3 \\(steady/timer-or-read.js\\) takes .*")
        .endsWith(" 499 ms, and finishes only after the 500 ms timer from line 2.");
    assertThat(delay.site().text()).startsWith("fs.readFile(");
    assertThat(delay.rival().line()).isEqualTo(2);
  }

  @Test
  void aStallAfterTheMainScriptShowsTheTimerThatItMadeDue() {
    Exploration found = Fixtures.explorer("steady/timer-or-immediate.js").explore(UNHURRIED);

    Remark delay = found.outcomes().get(1).delays().get(0);
    assertThat(delay.text()).startsWith("The process stalls for 49 ms after the main script");
    assertThat(delay.site().text()).startsWith("setTimeout(");
  }

  @Test
  void findsWhatAReadCanSeeOfAWrite() {
    assertThat(
            Fixtures.explorer("steady/read-during-write.js")
                .explore(UNHURRIED.withThreads(1).withSchedules(150))
                .outcomes())
        .map(Outcome::stdout)
        .containsExactlyInAnyOrder("old\n", "\n", "new\n", "newer\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"steady/three-reads.js", "steady/three-promises.js"})
  void findsEveryOrderOfThreeReadsInFewSchedules(String file) {
    Exploration found = Fixtures.explorer(file).explore(UNHURRIED.withSchedules(100));

    assertThat(found.isExhaustive()).isTrue();
    assertThat(found.outcomes()).hasSize(6);
  }

  @Test
  void chanceAndTimesMakeNoDifference() {
    Exploration found = Fixtures.explorer("steady/chance.js").explore(UNHURRIED);

    assertThat(found.isExhaustive()).isTrue();
    assertThat(found.outcomes()).hasSize(1).noneMatch(Outcome::isFailure);
    assertThat(Fixtures.explorer("steady/chance.js").explore(UNHURRIED.withSchedules(1)).outcomes())
        .isEqualTo(found.outcomes());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check-then-create",
        "two-clients",
        "silent-peer",
        "three-delays",
        "three-writers"
      })
  void exposesARaceAndReplaysIt(String name) throws IOException {
    String file = "races/" + name + ".js";

    List<Outcome> outcomes =
        Fixtures.explorer(file).explore(ANY_IO.withThreads(1).stoppingAtFailure()).outcomes();

    assertThat(outcomes).map(Outcome::isFailure).containsExactly(false, true);
    Outcome failure = outcomes.get(1);
    assertThat(failure.error().site().file()).isEqualTo(file);
    assertThat(failure.delays()).hasSizeGreaterThanOrEqualTo(name.startsWith("three") ? 3 : 1);
    assertThat(Fixtures.explorer(file).replay(failure.replay(), NONE, NONE)).isEqualTo(failure);
  }

  @Test
  void randomNumbersThatSwapPlacesMakeNoDifference() {
    String file = "steady/swapped-draws.js";
    String traced =
        Fixtures.explorer(file).trace(new Recorder(Limits.DEFAULT)).events().stream()
            .map(event -> event instanceof Event.Output output ? output.text() : "")
            .collect(Collectors.joining());

    assertThat(Fixtures.explorer(file).explore(UNHURRIED).outcomes())
        .map(Outcome::stdout)
        .containsExactly(traced);
    assertThat(Fixtures.explorer(file, "order").explore(UNHURRIED).outcomes()).hasSize(2);
  }

  @Test
  void tellsApartTheCallsOfOneLine() {
    Bounds bounds = UNHURRIED.withThreads(1).withSchedules(300).stoppingAtFailure();

    Exploration found = Fixtures.explorer("races/three-writers.js").explore(bounds);

    assertThat(found.outcomes().get(1).delays())
        .map(
            delay -> delay.text().replaceAll(".*? step of the (\\w+) appendFile at line 6.*", "$1"))
        .contains("1st", "2nd", "3rd");
  }

  @Test
  void socketDataIsNotSoLateThatAnHttpServerGivesUp() {
    Exploration found =
        Fixtures.explorer("steady/two-requests.js").explore(ANY_IO.withSchedules(120));

    assertThat(found.outcomes()).map(Outcome::stdout).containsExactly("200 200\n");
    assertThat(found.failures()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"500", "10000"})
  void socketDataOutlastsTheProgramsOwnTimeout(String millis) {
    Explorer explorer = Fixtures.explorer("steady/two-requests.js", millis);

    Exploration found = explorer.explore(ANY_IO.withThreads(1).stoppingAtFailure());

    assertThat(found.outcomes()).map(Outcome::exitCode).containsExactly(0, 7);
  }

  @Test
  void abortAndSignalAreNotTakenForAnExit() {
    String code =
        """
        require('fs').stat('.', () => process.exit(134));
        setTimeout(() => process.kill(process.pid, 'SIGABRT'), 500);
        setImmediate(() => require('fs').stat('.', () => process.abort()));
        """;
    assertThat(
            new Explorer(Fixtures.ENGINE, Fixtures.evaluating(code, Map.of()))
                .explore(UNHURRIED)
                .outcomes())
        .allMatch(outcome -> outcome.exitCode() == 134)
        .map(Outcome::error)
        .map(error -> error == null ? "" : error.site().line() + ": " + error.text())
        .containsExactlyInAnyOrder(
            "",
            "2: The program sent itself a signal that it has no listener for.",
            "3: The program called process.abort.");
  }

  @Test
  void givesEveryScheduleTheSameInput() {
    InputStream in = new ByteArrayInputStream("piped".getBytes(UTF_8));
    Program program = Fixtures.program(Fixtures.FOLDER, "steady/echo.js", in, NONE);

    assertThat(new Explorer(Fixtures.ENGINE, program).explore(UNHURRIED).outcomes())
        .map(Outcome::stdout)
        .containsExactlyInAnyOrder("piped\ntimer\n", "timer\npiped\n");
  }

  @Test
  void inputThatStaysOpenEndsWithANote() throws IOException {
    try (PipedOutputStream writer = new PipedOutputStream()) {
      InputStream in = new PipedInputStream(writer);
      writer.write('x');
      Explorer explorer =
          new Explorer(
              Fixtures.ENGINE, Fixtures.program(Fixtures.FOLDER, "steady/echo.js", in, NONE));

      Exploration found = explorer.explore(UNHURRIED);
      assertThat(found.outcomes()).hasSize(2).noneMatch(Outcome::isFailure);
      assertThat(found.isExhaustive()).isFalse();
      assertThat(explorer.notes()).singleElement().asString().contains("silent");
    }
  }

  @Test
  void inputThatComesLateIsWaitedFor() {
    CompletableFuture<Void> firstRunEnded = new CompletableFuture<>();
    InputStream in =
        new ByteArrayInputStream("late".getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            firstRunEnded.join();
            return super.read(into, offset, length);
          }
        };
    Program program = Fixtures.program(Fixtures.FOLDER, "steady/echo.js", in, NONE);
    Consumer<Host> setUp = host -> host.onClose(() -> firstRunEnded.complete(null));
    Exploration found =
        new Explorer(Fixtures.ENGINE, program, Explorer.BUDGET, spec -> spec.with(setUp))
            .explore(UNHURRIED);
    assertThat(found.outcomes())
        .map(Outcome::stdout)
        .containsExactlyInAnyOrder("late\ntimer\n", "timer\nlate\n");
    assertThat(found.isExhaustive()).isTrue();
  }

  @Test
  void leavesUnreadInputAlone() throws IOException {
    InputStream in = new ByteArrayInputStream(new byte[3]);
    Program program = Fixtures.program(Fixtures.FOLDER, "steady/timer-or-read.js", in, NONE);

    new Explorer(Fixtures.ENGINE, program).explore(UNHURRIED);

    assertThat(in.available()).isEqualTo(3);
  }

  @Test
  void reportsAProgramThatDoesNotRepeatItself() {
    AtomicInteger counter = new AtomicInteger();
    NativeFunction next = arguments -> counter.incrementAndGet();
    Consumer<Host> setUp =
        host -> {
          Object define =
              host.realm().compileFunction("globalThis.counter = f", "set-up", List.of("f"));
          host.realm().call(define, null, next);
        };
    Program program = Fixtures.program(Fixtures.FOLDER, "steady/unsteady.js");

    Exploration found =
        new Explorer(Fixtures.ENGINE, program, Explorer.BUDGET, spec -> spec.with(setUp))
            .explore(UNHURRIED);

    assertThat(found.end()).isEqualTo(End.NOT_REPEATABLE);
    assertThat(found.isExhaustive()).isFalse();
  }
}
