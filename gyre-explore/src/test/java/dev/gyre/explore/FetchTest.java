package dev.gyre.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;

class FetchTest {
  @Test
  void twoFetchesRaceAndNeitherTimesOut() throws IOException {
    Explorer explorer = Fixtures.explorer("two-fetches.js");
    Exploration found = explorer.explore(ExplorerTest.UNHURRIED.withSchedules(60));
    assertThat(found.outcomes())
        .extracting(outcome -> outcome.stdout().strip())
        .containsExactlyInAnyOrder("1 2", "2 1");
    OutputStream none = OutputStream.nullOutputStream();
    for (Outcome outcome : found.outcomes()) {
      assertThat(explorer.replay(outcome.replay(), none, none)).isEqualTo(outcome);
    }
  }
}
