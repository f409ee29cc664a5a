package dev.gyre.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.trace.Limits;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.output.Page;
import dev.gyre.trace.output.SavedTrace;
import dev.gyre.trace.record.Recorder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Users keep tokens and traces. Those in this folder are as a release wrote them, so neither they
 * nor their scripts may ever be edited. A token that fails here has changed its meaning, most often
 * because a built-in now takes other steps or looks at the clock more or less often.
 */
class ReleasedTest {
  private static final Path FOLDER = Fixtures.FOLDER.resolve("released/1517d24");
  private static final OutputStream NONE = OutputStream.nullOutputStream();

  /** Each row has a script, a token, its exit code, and its output with "|" for a line feed. */
  static Stream<Arguments> tokens() throws IOException {
    return Files.readAllLines(FOLDER.resolve("tokens.tsv")).stream()
        .map(row -> Arguments.of((Object[]) row.split("\t", -1)));
  }

  /** Each is named SCRIPT.TOKEN.jsonl. */
  static List<String> traces() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files.map(f -> f.getFileName().toString()).filter(f -> f.endsWith(".jsonl")).toList();
    }
  }

  private static Explorer explorer(String script) throws IOException {
    InputStream in = new ByteArrayInputStream(Files.readAllBytes(FOLDER.resolve("input.txt")));
    return new Explorer(Fixtures.ENGINE, Fixtures.program(FOLDER, script, in, NONE));
  }

  @ParameterizedTest
  @MethodSource("tokens")
  void tokenGivesTheSameOutcome(String script, String token, int exitCode, String output)
      throws IOException {
    Outcome outcome = explorer(script).replay(token, NONE, NONE);
    assertThat(outcome.stdout().replace('\n', '|')).isEqualTo(output);
    assertThat(outcome.exitCode()).isEqualTo(exitCode);
  }

  @ParameterizedTest
  @MethodSource("traces")
  void traceOpensWhole(String name) throws Exception {
    ByteArrayOutputStream page = new ByteArrayOutputStream();
    try (InputStream in = Files.newInputStream(FOLDER.resolve(name))) {
      Page.write(List.of(new Page.Tab("", SavedTrace.read(in), 0)), page);
    }
    assertThat(page.toString(UTF_8))
        .contains(Files.readString(FOLDER.resolve(name)).replace("<", "\\u003c"));
  }

  @ParameterizedTest
  @MethodSource("traces")
  void tokenIsTracedWithTheSameOutputAtTheSameTimes(String name) throws IOException {
    int split = name.indexOf(".g1.");
    String token = name.substring(split + 1, name.lastIndexOf('.'));
    Explorer explorer = explorer(name.substring(0, split));
    byte[] today = JsonLines.toBytes(explorer.trace(token, new Recorder(Limits.DEFAULT)));
    assertThat(writes(new String(today, UTF_8)))
        .isNotEmpty()
        .isEqualTo(writes(Files.readString(FOLDER.resolve(name))));
  }

  /** The numbers of callbacks are left out, since a built-in's own ticks take some. */
  private static List<String> writes(String jsonLines) {
    return jsonLines
        .lines()
        .filter(line -> line.startsWith("{\"type\":\"output\""))
        .map(line -> line.replaceFirst(",\"id\":[0-9]+", ""))
        .toList();
  }
}
