package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Explores and replays through the launcher. */
class ExploreIT {
  private static final Path FIXTURES = Shell.ROOT.resolve("gyre-explore/src/test/fixtures");
  private static final String RACE = "'" + FIXTURES.resolve("races/check-then-create.js") + "'";

  @TempDir Path folder;

  @Test
  void findsARaceAndReplaysItWithoutWriting() {
    Shell found = Shell.run(folder, "$GYRE explore " + RACE + " --json");
    String token = found.stdout().replaceFirst("(?s).*\"replay\":\"([^\"]+)\".*", "$1");
    Shell run = Shell.run(folder, "$GYRE run --replay " + token + " " + RACE);
    Shell trace = Shell.run(folder, "$GYRE trace --replay " + token + " " + RACE);
    Shell other = Shell.run(folder, "$GYRE run --replay " + token + " -e 1");

    assertThat(found.exitCode()).isEqualTo(1);
    assertThat(found.stderr()).contains("not kept").hasLineCount(1);
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr()).contains("EEXIST", "not kept");
    assertThat(trace.stdout()).contains("EEXIST");
    assertThat(other.exitCode()).isEqualTo(2);
    assertThat(other.stderr()).contains("The program has changed");
    assertThat(folder.resolve("cache")).doesNotExist();
  }

  @Test
  void onlyARunInVirtualTimeKeepsItsWrites() {
    assertThat(Shell.run(folder, "$GYRE trace " + RACE).stderr()).contains("not kept");
    assertThat(folder.resolve("cache")).doesNotExist();

    assertThat(Shell.run(folder, "$GYRE run --virtual-time " + RACE).stderr()).isEmpty();
    assertThat(folder.resolve("cache")).isDirectory();
  }

  @Test
  void virtualTimeSeedsMathButNotCrypto() {
    String print = " -e 'console.log(Math.random()); console.log(crypto.randomUUID())'";
    String[] run = Shell.run(folder, "$GYRE run --virtual-time" + print).stdout().split("\n", 2);
    String trace = Shell.run(folder, "$GYRE trace --json" + print).stdout();

    assertThat(trace).contains(run[0]).doesNotContain(run[1].strip());
  }

  @Test
  void traceOfAReplayThatEndsHasOnlyTheLimitsGiven() {
    String code = " -e 'for (let i = 0; i < 201000; i++) process.nextTick(Object)'";
    Shell found = Shell.run(folder, "$GYRE explore --json --max-run-seconds 60" + code);
    String token = found.stdout().replaceFirst("(?s).*\"replay\":\"([^\"]+)\".*", "$1");
    String trace = "$GYRE trace --replay " + token + code;

    assertThat(Shell.run(folder, trace).exitCode()).isZero();
    assertThat(Shell.run(folder, trace + " --max-callbacks 10").exitCode()).isEqualTo(124);
  }

  @Test
  void runningOutOfMemoryKeepsTheTrace() {
    String code = "console.log(1); for (const all = []; ; ) all.push(new Array(1000).fill(0.5))";
    Shell traced = Shell.run(folder, "GYRE_JAVA_OPTIONS=-Xmx256m $GYRE trace -e '" + code + "'");

    assertThat(traced.stdout()).contains("> 1", "The program ran out of memory");
    assertThat(traced.exitCode()).isEqualTo(134);
  }

  @Test
  void runningOutOfMemoryIsAnOutcome() {
    String script = "'" + FIXTURES.resolve("endless/sometimes-hoards.js") + "'";
    Shell found = Shell.run(folder, "GYRE_JAVA_OPTIONS=-Xmx400m $GYRE explore " + script);

    assertThat(found.stdout()).contains("ran out of memory", "2 outcomes; 1 fails.");
  }
}
