package dev.gyre.explore;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TlsTest {
  @Test
  void eitherHandshakeMayEndFirst() {
    Exploration found =
        Fixtures.explorer("tls-race.js").explore(ExplorerTest.UNHURRIED.withSchedules(16));

    assertThat(found.outcomes()).map(Outcome::stdout).containsExactlyInAnyOrder("a b\n", "b a\n");
    assertThat(found.failures()).isZero();
  }
}
