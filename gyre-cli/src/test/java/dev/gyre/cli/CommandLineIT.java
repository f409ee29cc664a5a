package dev.gyre.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives the launcher as a user does. */
class CommandLineIT {
  @TempDir Path folder;

  private Shell run(String commandLine) {
    return Shell.run(folder, commandLine);
  }

  private void assertPrints(String commandLine, String stdout) {
    assertThat(run(commandLine)).isEqualTo(new Shell(0, stdout, ""));
  }

  static List<Path> examples() throws IOException {
    try (Stream<Path> files = Files.list(Shell.ROOT.resolve("examples"))) {
      return files.filter(file -> file.toString().endsWith(".js")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void examplePrintsWhatItsCommentSays(Path example) throws IOException {
    List<String> lines = Files.readAllLines(example);
    String expected =
        lines.stream()
            .filter(line -> line.startsWith("//   "))
            .map(line -> line.substring(5) + "\n")
            .collect(joining());
    String option = lines.contains("// Prints:") ? "" : "--virtual-time";

    assertPrints("$GYRE run %s '%s'".formatted(option, example), expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "$GYRE run args.js a --help @b",
        "$GYRE args.js a --help @b",
        "$GYRE args a --help @b",
        "$GYRE run --virtual-time -- args.js a --help @b",
        "$GYRE -e \"$(cat args.js)\" a --help @b",
        "$GYRE --no-warnings -r fs args.js a --help @b",
        "$GYRE run -r fs --virtual-time --title t args.js a --help @b",
        "$GYRE - a --help @b < args.js",
        "mkdir bin && ln -s $GYRE link && ln -s ../link bin/g && PATH=$PWD/bin:$PATH g args.js a --help @b"
      })
  void everyFormPassesItsArgumentsOn(String commandLine) throws IOException {
    Files.writeString(folder.resolve("args.js"), "console.log(process.argv.slice(-3).join())");

    assertPrints(commandLine, "a,--help,@b\n");
  }

  @Test
  void versionSaysHowJavaScriptRuns() {
    assertThat(run("$GYRE --version").stdout().strip())
        .matches("gyre \\S+ \\(JDK (25\\S*, JIT, AOT cache|(?!25)\\S+, interpreter, AppCDS)\\)");
  }

  @Test
  void mistakesAreNamed() {
    assertThat(run("$GYRE run --fast a.js").stderr()).contains("--fast", "gyre run --help");
    assertThat(run("JAVA_HOME=/nowhere $GYRE a.js").stderr()).contains("/nowhere", "not a JDK");
    Shell missing = run("$GYRE run absent.js");
    assertThat(missing.stderr()).contains("absent.js").doesNotContain("java.");
    assertThat(missing.exitCode()).isEqualTo(1);
  }

  @Test
  void aBadFlagExitsAsNodeDoes() {
    assertThat(run("$GYRE --fast a.js")).isEqualTo(new Shell(9, "", "gyre: bad option: --fast\n"));
  }

  @Test
  void aScriptCanBePipedIn() {
    assertPrints("echo 'console.log(1)' | $GYRE", "1\n");
  }

  @Test
  void flagsHoldInASearchItsReplayAndATrace() {
    assertPrints(
        """
        echo 'globalThis.word = "preloaded"' > pre.js
        echo 'require("fs").stat(".", () => console.log(word)); setTimeout(console.log, 1, 1)' > a.js
        replay=$($GYRE explore -r ./pre.js --threads 1 a.js | grep -o -m 1 'run --replay.*')
        $GYRE $replay | grep preloaded
        $GYRE trace --require=./pre.js a.js | grep -o -m 1 preloaded
        """,
        "preloaded\npreloaded\n");
  }

  @Test
  void onlyAFlagBeforeTheScriptSizesTheHeap() {
    assertPrints(
        """
        echo 'try { Buffer.alloc(400e6); console.log("room") } catch { console.log("full") }' > a.js
        { $GYRE -r fs --max-old-space-size=10 a.js || echo full; } 2>/dev/null
        $GYRE a.js --max-old-space-size=10
        """,
        "full\nroom\n");
  }

  @Test
  void oddlySavedScriptRunsInTheCLocale() {
    assertPrints(
        """
        printf '\\xef\\xbb\\xbfconsole.log("ünï ✓", process.argv[2]);\\r\\n' > 'mon café.js'
        printf '#!/usr/bin/env node\\r\\nconsole.log(process.env.LC_ALL);\\r\\n' > bang.js
        export LANG=C LC_ALL=C
        $GYRE 'mon café.js' é && $GYRE bang.js
        """,
        "ünï ✓ é\nC\n");
  }

  @Test
  void programSeesTheUsersEnvironmentAndTheJvmStaysQuiet() {
    assertPrints(
        "jdk=mine JAVA_TOOL_OPTIONS=-Dx=1 $GYRE -e 'const { env } = process;"
            + " console.log(env.jdk, env.JAVA_TOOL_OPTIONS, env.GYRE_WAS_LC_ALL)'",
        "mine -Dx=1 undefined\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (let i = 0; i < 1e5; i++) console.log(\"y\")",
        "setInterval(() => console.log(\"y\"), 1)",
        "setInterval(() => process.stdout.write(\"y\\n\"), 1)"
      })
  void endsQuietlyWhenTheReaderLeaves(String code) {
    assertPrints("$GYRE -e '" + code + "' | head -1", "y\n");
  }

  @Test
  void allOutputArrivesBeforeAnExit() {
    assertPrints(
        "$GYRE -e 'process.stdout.write(\"x\".repeat(3e6)); process.exit()' | wc -c", "3000000\n");
  }

  @Test
  void signalReachesItsListener() {
    assertPrints(
        """
        mkfifo ready
        $GYRE -e 'const alive = setInterval(() => {}, 1000);
          process.on("SIGTERM", (name) => { console.log(name); clearInterval(alive); });
          console.error("ready")' 2> ready &
        read -r < ready; kill -TERM $!; wait $!
        """,
        "SIGTERM\n");
  }

  @Test
  void warmUpDoesNotReorderTimers() {
    assertPrints(
        """
        $GYRE -e 'setTimeout(() => console.log("a"), 20);
          console.log({ match: /(x+)y/.exec("xxy")[1], sorted: [2, 1].sort() });
          setTimeout(() => console.log("b"), 0)'
        """,
        "{ match: 'xx', sorted: [ 1, 2 ] }\nb\na\n");
  }
}
