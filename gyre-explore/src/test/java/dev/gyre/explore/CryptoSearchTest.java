package dev.gyre.explore;

import static dev.gyre.explore.ExplorerTest.UNHURRIED;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.Security;
import org.junit.jupiter.api.Test;

class CryptoSearchTest {
  @Test
  void everyScheduleMakesTheSameKeysAndLeavesTheHostsProvidersAlone() {
    Exploration found = Fixtures.explorer("steady/keys.js").explore(UNHURRIED.withSchedules(8));

    assertThat(found.outcomes()).hasSize(1).noneMatch(Outcome::isFailure);
    assertThat(Fixtures.explorer("steady/keys.js").explore(UNHURRIED.withSchedules(1)).outcomes())
        .isEqualTo(found.outcomes());
    assertThat(Security.getProvider("BC")).isNull();
  }
}
