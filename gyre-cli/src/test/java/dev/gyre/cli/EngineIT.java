package dev.gyre.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The order of callbacks is Node's with the JIT on, and with the shortcuts off. */
class EngineIT {
  private static final int PROGRAMS = 50;

  /** These run again and again, so that their own callbacks are compiled too. */
  private static final int HOT_PROGRAMS = 2;

  private static final int REPEATS = 35;

  /**
   * Parts of the names of functions that load or print. Compiling them took a third of the time.
   */
  private static final List<String> UNCOMPILED =
      List.of(
          "spin",
          ":anonymous",
          ":program",
          "require",
          "find",
          "evaluate",
          "Console",
          "Lazy",
          "Global",
          "expose",
          "format",
          "isForced",
          "binding",
          "_load",
          "Module",
          "Object.",
          "join",
          "concat",
          "splice",
          "replace");

  @TempDir Path folder;

  /** Runs each file of a list, on one engine, and prints its exit code. */
  static final class InOneJvm {
    public static void main(String[] ignored) throws IOException {
      Stdio stdio =
          new Stdio(
              InputStream.nullInputStream(),
              System.out,
              OutputStream.nullOutputStream(),
              fd -> false);
      try (JsEngine engine = new JsEngine()) {
        for (String file : Files.readAllLines(Path.of("files"))) {
          Program program =
              new Program(
                  new Program.File(file),
                  List.of(),
                  Map.of(),
                  Path.of("").toAbsolutePath(),
                  "gyre",
                  stdio);
          System.out.println(
              "-> " + new Spec(engine, Machine.real(new VirtualWorld()), program).run());
        }
      }
    }

    private InOneJvm() {}
  }

  @Test
  void compiledCodeKeepsTheOrder() throws IOException {
    String version = Shell.run(folder, "env -u JAVA_HOME $GYRE --version").stdout();
    assumeTrue(System.getenv("CI") != null || version.contains("JDK 25"), "The JIT needs JDK 25");

    assertAgreesWithNode(
        REPEATS,
        """
        -Dpolyglot.engine.BackgroundCompilation=false
        -Dpolyglot.engine.FirstTierCompilationThreshold=30
        -Dpolyglot.engine.LastTierCompilationThreshold=600
        -Dpolyglot.engine.Splitting=false
        -Dpolyglot.engine.CompileOnly=%s
        -Dpolyglot.engine.TraceCompilation=true
        -Dpolyglot.log.file=compiled
        """
            .formatted("~" + String.join(",~", UNCOMPILED)));

    List<String> compiled = Files.readAllLines(folder.resolve("compiled"));
    assertThat(compiled).noneMatch(line -> line.contains("opt fail"));
    assertThat(compiled)
        .filteredOn(line -> line.contains("opt done"))
        .anyMatch(line -> line.contains("Tier 2"))
        .anyMatch(line -> line.contains("Reaction"))
        .anyMatch(line -> line.contains("Resumption"))
        .anyMatch(line -> line.contains("seed-"));
  }

  @Test
  void theEnginesOwnNodesKeepTheOrder() throws IOException {
    assertAgreesWithNode(0, "-Dgyre.shortcuts.off=all");
  }

  @Test
  void aTraceIsTheSameWithoutShortcuts() {
    String trace = "$GYRE trace " + Shell.ROOT.resolve("examples/await-hops.js");
    Shell with = Shell.run(folder, trace);

    assertThat(with.stdout()).contains("await");
    assertThat(Shell.run(folder, "GYRE_JAVA_OPTIONS=-Dgyre.shortcuts.off=all " + trace).stdout())
        .isEqualTo(with.stdout());
    assertThat(Shell.run(folder, "GYRE_JAVA_OPTIONS=-Dgyre.shortcuts.off=al $GYRE -e 1").stderr())
        .contains("gyre.shortcuts.off takes all");
  }

  /** The launcher gives the JVM and its options, and a file of more options another main class. */
  private void assertAgreesWithNode(int repeats, String options) throws IOException {
    Path tests = Shell.ROOT.resolve("gyre-node/src/test");
    List<String> answers =
        Files.readAllLines(tests.resolve("resources/dev/gyre/node/node-answers.txt"));
    String generate =
        "$GYRE -e 'require(process.argv[1])(%d)' '%s'"
            .formatted(PROGRAMS, tests.resolve("js/random/generate.js"));
    List<String> programs = Shell.run(folder, generate).stdout().lines().toList();
    List<String> files = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int run = -repeats * HOT_PROGRAMS; run < PROGRAMS; run++) {
      int index = run < 0 ? Math.floorMod(run, HOT_PROGRAMS) : run;
      files.add(
          Files.writeString(folder.resolve("seed-" + (index + 1) + ".js"), programs.get(index))
              .toString());
      expected.add(answers.get(index));
    }
    Files.write(folder.resolve("files"), files);
    String classes =
        "-cp \"%s\""
            .formatted(
                Stream.of(System.getProperty("java.class.path").split(":"))
                    .map(entry -> Path.of(entry).toAbsolutePath().toString())
                    .collect(joining(":")));
    Files.write(folder.resolve("options"), List.of(options, classes, InOneJvm.class.getName()));

    Shell result = Shell.run(folder, "env -u JAVA_HOME GYRE_JAVA_OPTIONS=@options $GYRE");

    assertThat(result.stdout().replace("\n->", " ->").lines().map(String::strip))
        .as(result.stderr())
        .containsExactlyElementsOf(expected);
  }
}
