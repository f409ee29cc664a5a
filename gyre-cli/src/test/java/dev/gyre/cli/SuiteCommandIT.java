package dev.gyre.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searches a suite and replays a failure through the launcher. */
class SuiteCommandIT {
  @TempDir Path folder;

  @BeforeEach
  void copyTheRace() throws IOException {
    Path race = Shell.ROOT.resolve("gyre-explore/src/test/fixtures/suites/lib/race.js");
    Files.copy(race, folder.resolve("race.test.js"));
  }

  @Test
  void findsAFlakyTestAndReplaysIt() {
    Shell found = Shell.run(folder, "$GYRE test race.test.js --json --junit out.xml");
    String token = found.stdout().replaceFirst("(?s).*\"replay\":\"([^\"]+)\".*", "$1");
    Shell replayed = Shell.run(folder, "$GYRE test --replay " + token + " race.test.js");

    assertThat(found.exitCode()).isEqualTo(1);
    assertThat(found.stdout())
        .contains(
            "{\"title\":\"first\",\"file\":\"race.test.js\",\"line\":6,\"verdict\":\"steady\",\"schedules\":1,\"exhaustive\":true,\"replay\":null");
    assertThat(folder.resolve("out.xml")).content().contains("<failure type=\"flaky\"");
    assertThat(replayed.exitCode()).isEqualTo(1);
    assertThat(replayed.stdout()).contains("race.test.js:14  assert.ok(isDone);");
  }

  @Test
  void exitsWithZeroIfAllIsSteadyAndWithTwoIfNothingWasSearched() {
    assertThat(Shell.run(folder, "$GYRE test --grep first").exitCode()).isZero();
    for (String words :
        new String[] {"--grep nothing", "--runner jest", "--shard 3/2", "--grep '('"}) {
      assertThat(Shell.run(folder, "$GYRE test " + words).exitCode()).as(words).isEqualTo(2);
    }
  }
}
