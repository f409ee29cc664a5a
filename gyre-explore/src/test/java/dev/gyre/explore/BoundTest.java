package dev.gyre.explore;

import static dev.gyre.explore.ExplorerTest.UNHURRIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.explore.compare.Wording;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report.End;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the default bounds let a search accuse, and what its summary owns up to. */
class BoundTest {
  private static Exploration explore(String code, Bounds bounds) {
    return new Explorer(Fixtures.ENGINE, Fixtures.evaluating(code, Map.of())).explore(bounds);
  }

  @ParameterizedTest
  @CsvSource({"600, 600, 1", "602, 600, 0", "5000, 5000, 1", "200, 150, 0"})
  void aTimeoutTripsOnlyWithinTheBound(int timeout, int bound, int failures) {
    String code =
        """
        const guard = setTimeout(() => process.exit(1), %d);
        fs.stat('.', () => fs.stat('.', () => clearTimeout(guard)));
        """;

    Exploration found =
        explore(code.formatted(timeout), UNHURRIED.withIo(Duration.ofMillis(bound)));

    assertThat(found.isExhaustive()).isTrue();
    assertThat(found.failures()).isEqualTo(failures);
    assertThat(found.outOfReach()).hasSize(1 - failures);
  }

  @Test
  void theSummaryNamesTheProgramsOwnTimersAlone() {
    String code =
        """
        const server = http.createServer((request, response) => response.end()).listen(0, () => {
          const signal = AbortSignal.timeout(1000);
          http.get({ port: server.address().port, signal }, () => process.exit());
        });
        """;

    Exploration found = explore(code, UNHURRIED);

    assertThat(found.failures()).isZero();
    assertThat(Wording.ending(found))
        .endsWith("The bound of 600 ms kept I/O from outlasting the 1000 ms timer from line 2.");
  }

  @Test
  void localhostConnectsBeforeNodeTriesItsNextAddress() {
    String code =
        """
        const server = net.createServer((socket) => setTimeout(() => socket.end('hello'), 5));
        server.listen(0, () => net.connect(server.address().port).resume().on('close', () => server.close()));
        """;

    assertThat(explore(code, UNHURRIED.withSchedules(30)).failures()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "let x = ; | The program stops with a syntax error, so there was nothing to search.",
        "Math.random() | Math.random gave the same numbers in every schedule.",
        "fs.mkdtempSync('/tmp/a') | stalls of up to 100 ms."
      })
  void theSummaryEndsWith(String code, String words) {
    assertThat(Wording.ending(explore(code, UNHURRIED))).endsWith(words);
  }

  @Test
  void anErrorInAPackageIsLaidAtTheUsersLine(@TempDir Path folder) throws IOException {
    Files.createDirectories(folder.resolve("node_modules"));
    Files.writeString(
        folder.resolve("node_modules/watchful.js"),
        """
        exports.check = (file) => {
          const guard = setTimeout(() => { throw new Error('late'); }, 300);
          setImmediate(() => require('fs').stat(file, () => clearTimeout(guard)));
        };
        """);
    Files.writeString(
        folder.resolve("app.js"), "const { check } = require('watchful');\ncheck('.');");
    Explorer explorer = new Explorer(Fixtures.ENGINE, Fixtures.program(folder, "app.js"));

    Exploration found = explorer.explore(UNHURRIED.stoppingAtFailure());

    Outcome failure = found.outcomes().get(1);
    assertThat(failure.error().site()).extracting("file", "line").containsExactly("app.js", 2);
    assertThat(failure.delays()).singleElement().extracting("site.file").isEqualTo("app.js");
  }

  @Test
  void aSearchThatRanOutOfTimeGoesOnToTheSameEnd() {
    Explorer explorer = Fixtures.explorer("steady/three-reads.js");

    assertThat(explorer.explore(UNHURRIED.withTime(Duration.ZERO)).end()).isEqualTo(End.TIME);
    Exploration found;
    do {
      found = explorer.exploreOn(Duration.ofMillis(300), progress -> {});
    } while (found.end() == End.TIME);

    assertThat(found.isExhaustive()).isTrue();
    assertThat(found.outcomes()).hasSize(6);
  }

  @Test
  void aSearchCanBeStopped() {
    Explorer explorer = Fixtures.explorer("steady/many-schedules.js");

    Exploration found =
        explorer.explore(UNHURRIED.withTime(Duration.ofDays(1)), progress -> explorer.stop());

    assertThat(found.end()).isEqualTo(End.TIME);
  }
}
