package dev.gyre.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.search.Bounds;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkersTest {
  private static final Bounds UNHURRIED = Bounds.DEFAULT.withTime(Duration.ofMinutes(2));
  private static final OutputStream NONE = OutputStream.nullOutputStream();
  private static final String PRELUDE =
      """
      const start = (code, workerData) => new worker_threads.Worker(
        `const { parentPort: port, workerData } = worker_threads; ${code}`, { eval: true, workerData });
      const say = (text) => process.stdout.write(`${text}`);
      """;

  /** Each outcome must also come again from its token. */
  private static Exploration explore(String code, Bounds bounds) throws IOException {
    Explorer explorer =
        new Explorer(Fixtures.ENGINE, Fixtures.evaluating(PRELUDE + code, Map.of()));
    Exploration found = explorer.explore(bounds);
    for (Outcome outcome : found.outcomes()) {
      assertThat(explorer.replay(outcome.replay(), NONE, NONE)).isEqualTo(outcome);
    }
    return found;
  }

  private static List<String> printed(Exploration found) {
    return found.outcomes().stream().map(Outcome::stdout).toList();
  }

  @Test
  void oneChannelKeepsItsOrder() throws IOException {
    Exploration found =
        explore(
            "start('port.postMessage(1); port.postMessage(2)').on('message', say).on('exit', say)",
            UNHURRIED);
    assertThat(printed(found)).containsExactly("120");
    assertThat(found.isExhaustive()).isTrue();
  }

  @Test
  void timeGoesOnBesideAWorkerThatNeverYields() throws IOException {
    Exploration found =
        explore(
            "const worker = start('for (;;);'); setTimeout(() => worker.terminate().then(say), 700)",
            UNHURRIED.withSchedules(3));
    assertThat(printed(found)).containsExactly("1");
    assertThat(found.untried()).anyMatch(reason -> reason.contains("runs on and on"));
  }

  @Test
  void twoWorkersRace() throws IOException {
    Exploration found =
        explore(
            "for (const name of 'ab') start('port.postMessage(workerData)', name).on('message', say)",
            UNHURRIED.withSchedules(30));
    assertThat(printed(found)).containsExactly("ab", "ba");
  }

  @Test
  void workerCanRunAheadOfItsParent() throws IOException {
    Exploration found =
        explore(
            """
            const worker = start('port.once("message", () => setImmediate(() => port.postMessage("w")))');
            worker.on('message', say).on('online', () => {
              worker.postMessage('go');
              setImmediate(() => setImmediate(say, 'm'));
            });
            """,
            UNHURRIED.withSchedules(40));
    assertThat(printed(found)).containsExactly("mw", "wm");
  }

  @Test
  void eachThreadDrawsItsOwnNumbers() throws IOException {
    Exploration found =
        explore(
            """
      const draw = '[Math.random(), crypto.randomUUID()]';
      const drawn = eval(draw);
      for (const name of 'ab') start(`port.postMessage(${draw})`).on('message', (more) => drawn.push(...more));
      process.on('exit', () => say(new Set(drawn).size));
      """,
            UNHURRIED.withSchedules(1));
    assertThat(printed(found)).containsExactly("6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          start('new Uint8Array(workerData)[0]++', new SharedArrayBuffer(1)) | share memory
          start('fs.writeFileSync("f", "")'); fs.writeFileSync('f', '')      | one file
          start('').terminate()                                              | any statement
          start('fs.writeSync(1, "w")')                                      | one output
          """)
  void whatNoScheduleVariesIsOwnedUp(String code, String reason) throws IOException {
    Exploration found = explore(code, UNHURRIED.withSchedules(3));
    assertThat(found.untried()).anyMatch(words -> words.contains(reason));
  }
}
