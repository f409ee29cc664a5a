package dev.gyre.explore.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each runner, with its configuration, hooks, mocks and TypeScript. */
class RunnersTest {
  @ParameterizedTest
  @CsvSource({"node, 29", "mocha, 16", "jest, 13", "vitest, 14"})
  void givesEachTestTheVerdictInItsTitle(String runner, int tests) throws IOException {
    Path folder = Suites.FOLDER.resolve(runner);
    Map<Path, FileTime> before = filesIn(folder);

    List<Verdict> verdicts = Suites.verdicts(folder);

    assertThat(verdicts).hasSize(tests);
    for (Verdict verdict : verdicts) {
      assertThat(verdict.title().replace("test/", ""))
          .as("%s", verdict)
          .startsWith(verdict.kind().word());
      String line = Files.readAllLines(folder.resolve(verdict.file())).get(verdict.line() - 1);
      if (!verdict.title().equals(verdict.file())) {
        assertThat(line).contains(verdict.kind().word() + ":");
      }
    }
    assertThat(filesIn(folder)).isEqualTo(before);
  }

  private static Map<Path, FileTime> filesIn(Path folder) throws IOException {
    Map<Path, FileTime> times = new HashMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        times.put(file, Files.getLastModifiedTime(file));
      }
    }
    return times;
  }
}
