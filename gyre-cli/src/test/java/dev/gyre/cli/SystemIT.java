package dev.gyre.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What a program sees of its process: descriptors, pipes, signals, terminals and limits. Each
 * script in {@code src/test/sh} runs in an empty folder, and must print its {@code #>} lines. Run
 * one with {@code GYRE} set to Node to check what it expects.
 */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SystemIT {
  private static final Path SCRIPTS = Path.of("src/test/sh");

  static List<String> scripts() throws IOException {
    try (Stream<Path> files = Files.list(SCRIPTS)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("scripts")
  void printsWhatItSays(String name, @TempDir Path folder) throws IOException {
    String script = Files.readString(SCRIPTS.resolve(name));
    String expected =
        script
            .lines()
            .filter(line -> line.startsWith("#> "))
            .map(line -> line.substring("#> ".length()) + "\n")
            .collect(joining());

    Shell shell = Shell.run(folder, script);

    assertThat(shell.stdout()).as(shell.stderr()).isNotEmpty().isEqualTo(expected);
  }
}
