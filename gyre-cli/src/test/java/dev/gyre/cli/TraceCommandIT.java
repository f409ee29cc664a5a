package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drives gyre trace and gyre view as a user does. */
class TraceCommandIT {
  private static final String SCRIPT = "setImmediate(() => console.log(process.argv.slice(2)));";

  @TempDir Path folder;

  @BeforeEach
  void writeScript() throws IOException {
    Files.writeString(folder.resolve("app.js"), SCRIPT);
  }

  private Shell run(String commandLine) {
    return Shell.run(folder, commandLine);
  }

  @Test
  void tableInAPipeIsPlainAndScriptGetsItsArguments() {
    Shell table = run("$GYRE trace app.js -v1 -- --json | cat");

    assertThat(table.stdout()).contains("> [ '-v1', '--json' ]").doesNotContain("\033");
  }

  @Test
  void tableInATerminalHasColourUnlessItIsRefused() {
    String terminal = "TERM=xterm script -qc \"$GYRE trace app.js\" /dev/null";

    assertThat(run("NO_COLOR= " + terminal).stdout()).contains("\033[32mcheck");
    assertThat(run("NO_COLOR=1 " + terminal).stdout()).contains("check").doesNotContain("\033");
  }

  @Test
  void viewMakesTheSamePageFromASavedTrace() {
    Shell both =
        run(
            "$GYRE trace app.js --json --html direct.html --perfetto p.json > saved.jsonl"
                + " && $GYRE view saved.jsonl && cmp direct.html saved.html");

    assertThat(both.exitCode()).as(both.stderr()).isZero();
    assertThat(folder.resolve("p.json")).content().contains("traceEvents");
  }

  @Test
  void limitIsReportedBesideTheJson() {
    Shell stopped = run("$GYRE trace --json --max-statements 99 -e 'while (true) {}'");

    assertThat(stopped.exitCode()).isEqualTo(124);
    assertThat(stopped.stderr()).contains("limit of 99 statements", "--max-statements");
    assertThat(stopped.stdout()).contains("\"type\":\"exit\"");
  }

  @Test
  void summaryAtALimitIsTheSameFromASavedTrace() {
    Shell live =
        run(
            "$GYRE trace --summary --json --max-callbacks 9 -e 'setInterval(Date, 5)' > saved.jsonl");

    assertThat(live.stderr()).contains("setInterval 5 ms, scheduled at [eval]:1");
    assertThat(run("$GYRE view --summary saved.jsonl").stdout()).isEqualTo(live.stderr());
  }

  @Test
  void ringIsSavedAtASignalWhileTheProgramGoesOn() throws IOException {
    Files.writeString(
        folder.resolve("live.js"),
        """
        const { execSync } = require('child_process');
        const wait = setInterval(function look() {
          if (require('fs').existsSync(`gyre-${process.pid}-1.jsonl`)) clearInterval(wait);
        }, 5);
        setImmediate(() => execSync(`kill -USR2 ${process.pid}`));
        """);
    Shell ring = run("$GYRE trace --ring 9 live.js && $GYRE view --summary gyre-*-1.jsonl && ls");

    assertThat(ring.stdout())
        .as(ring.stderr())
        .contains("look, scheduled at live.js:2", "goes on", "-2.jsonl");
  }

  @Test
  void ringIsSavedAtASignalThatTheProgramSendsItself() {
    String code = "process.kill(process.pid, \"SIGUSR2\"); console.log(\"alive\")";
    Shell ring = run("$GYRE trace --ring 9 -e '" + code + "' && ls");

    assertThat(ring.stdout()).as(ring.stderr()).contains("alive", "-1.jsonl", "-2.jsonl");
  }

  @Test
  void mistakesAreNamedAndNothingIsOverwritten() {
    assertThat(run("$GYRE view app.js").stderr()).contains("app.js is not a Gyre trace");
    assertThat(run("$GYRE trace --htm app.js").stderr()).contains("Unknown option: '--htm'");
    assertThat(run("$GYRE trace --html app.js app.js").stderr()).contains("it is the input");
    assertThat(run("$GYRE trace --ring 9 --json app.js").stderr()).contains("Leave out --json");
    assertThat(folder.resolve("app.js")).hasContent(SCRIPT);
  }
}
