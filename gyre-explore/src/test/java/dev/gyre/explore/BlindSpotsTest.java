package dev.gyre.explore;

import static dev.gyre.explore.ExplorerTest.UNHURRIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.explore.report.TextReport;
import dev.gyre.loop.search.Report.End;
import dev.gyre.node.host.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The search finds each outcome of these programs, or else says that it was not exhaustive. */
class BlindSpotsTest {
  private static final OutputStream NONE = OutputStream.nullOutputStream();

  /** Each outcome must also come again from its token. */
  private static Exploration explore(String name, String... arguments) throws IOException {
    Explorer explorer = Fixtures.explorer("hidden/" + name + ".js", arguments);
    Exploration found = explorer.explore(ExplorerTest.ANY_IO);
    for (Outcome outcome : found.outcomes()) {
      assertThat(explorer.replay(outcome.replay(), NONE, NONE)).isEqualTo(outcome);
    }
    return found;
  }

  private static List<String> printed(Exploration found) {
    return found.outcomes().stream().map(outcome -> outcome.stdout().strip()).toList();
  }

  private static void assertUntried(Exploration found, String words) {
    assertThat(found.end()).isEqualTo(End.UNTRIED);
    assertThat(TextReport.of(found, token -> token, false)).contains("not exhaustive", words);
  }

  @ParameterizedTest
  @ValueSource(strings = {"symlink", "folder", "link"})
  void fileWithTwoNames(String how) throws IOException {
    Exploration found = explore("two-names", how);
    assertThat(printed(found)).containsExactlyInAnyOrder("old", "", "new");
    assertThat(found.isExhaustive()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"renamed, '', line", "dangling, false, true"})
  void fileThatANameLeadsToOnlyLater(String name, String usual, String other) throws IOException {
    Exploration found = explore(name);
    assertThat(printed(found)).containsExactly(usual, other);
    assertThat(found.isExhaustive()).isTrue();
  }

  @Test
  void bufferThatChangesWhileItIsWritten() throws IOException {
    Exploration found = explore("reused-buffer");
    assertThat(printed(found)).containsExactly("new", "old");
    assertUntried(found, "such as a buffer");
  }

  @Test
  void bufferThatTwoReadsFill() throws IOException {
    assertThat(printed(explore("shared-buffer"))).containsExactlyInAnyOrder("bb", "ab", "aa");
  }

  @Test
  void slowIoWithNoTimer() throws IOException {
    Exploration found = explore("slow-read");
    assertThat(printed(found)).containsExactly("quick", "very slow");
    assertThat(found.outcomes().get(1).delays().get(0).text())
        .isEqualTo("The close step of readFile at line 3 (hidden/slow-read.js) takes 200000 ms.");
    assertUntried(found, "the time that it reads");
  }

  @Test
  void slowIoThatEndsBeforeATimer() throws IOException {
    assertThat(printed(explore("slow-read", "90000"))).contains("quick", "very slow");
  }

  @Test
  void slowIoSeveralTimesOver() throws IOException {
    assertThat(printed(explore("slow-thrice"))).containsExactly("goes on", "gives up");
  }

  @Test
  void bytesThatAreNotText() {
    String code =
        """
        require('fs').stat('.', () => process.stdout.write(Buffer.of(0xfe)));
        setTimeout(() => process.stdout.write(Buffer.of(0xff)), 500);
        """;
    Exploration found =
        new Explorer(Fixtures.ENGINE, Fixtures.evaluating(code, Map.of())).explore(UNHURRIED);
    assertThat(found.outcomes()).hasSize(2);
    assertThat(TextReport.of(found, token -> token, false)).contains("bytes that are not text");
  }

  @Test
  void fileTimes() throws IOException {
    assertUntried(explore("file-times"), "the times of files");
  }

  @Test
  void randomNumbers() throws IOException {
    assertUntried(explore("coin"), "other random numbers");
    assertThat(explore("ids").isExhaustive()).isTrue();
  }

  @Test
  void timeoutOfARequest() throws IOException {
    assertUntried(explore("request-timeout", "with one"), "unref'd timeout");
    assertThat(explore("request-timeout").isExhaustive()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"4, EXHAUSTIVE", "16, UNTRIED"})
  void largerPool(String size, End end) {
    String code = "for (let i = 0; i < 5; i++) require('fs').stat('.', () => {}); process.exit()";
    Program program = Fixtures.evaluating(code, Map.of("UV_THREADPOOL_SIZE", size));
    assertThat(new Explorer(Fixtures.ENGINE, program).explore(UNHURRIED).end()).isEqualTo(end);
  }
}
