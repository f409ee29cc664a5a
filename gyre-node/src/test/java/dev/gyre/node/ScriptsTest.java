package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each {@code *.test.js} under {@code src/test/js} in an empty folder. It gets virtual time
 * unless it has the line {@code // real time}. One that would change how the engine runs the others
 * has the line {@code // own engine}. {@code -Dscripts=TEXT} picks those with TEXT in their path.
 */
class ScriptsTest {
  private static final Path SCRIPTS = Path.of("src/test/js").toAbsolutePath();

  static List<String> scripts() throws IOException {
    try (Stream<Path> files = Files.walk(SCRIPTS)) {
      return files
          .map(file -> SCRIPTS.relativize(file).toString())
          .filter(name -> name.matches(".*\\.test\\.[cm]?js"))
          .filter(name -> name.contains(System.getProperty("scripts", "")))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("scripts")
  void passes(String name, @TempDir Path folder) throws IOException {
    Path script = SCRIPTS.resolve(name);
    List<String> lines = Files.readAllLines(script);
    World world =
        lines.contains("// real time")
            ? RealWorld.discountingWarmUp(RealWorld.DEFAULT_WORKERS)
            : new VirtualWorld();

    Run run;
    try (JsEngine own = lines.contains("// own engine") ? JsEngine.forOneRun() : null) {
      JsEngine engine = own == null ? Run.ENGINE : own;
      run = Run.of(engine, new Program.File(script.toString()), world, folder.toRealPath());
    }

    assertThat(run.stdout())
        .as("%s%n%s", name, run.stderr())
        .containsPattern("(?m)^[1-9]\\d* passed, 0 failed$");
    assertThat(run.exitCode()).as("%s%n%s", name, run.stderr()).isZero();
  }
}
