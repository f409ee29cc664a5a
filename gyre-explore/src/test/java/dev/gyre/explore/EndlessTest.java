package dev.gyre.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndlessTest {
  private static Explorer explorer(String name, Duration longestRun) {
    return new Explorer(
        Fixtures.ENGINE,
        Fixtures.program(Fixtures.FOLDER, "endless/" + name + ".js"),
        Explorer.BUDGET.withTime(longestRun).withOutput(200_000),
        spec -> spec);
  }

  private static List<Outcome> outcomes(Explorer explorer) {
    return explorer
        .explore(ExplorerTest.UNHURRIED.withCallbacks(20_000).withSchedules(6))
        .outcomes();
  }

  @ParameterizedTest
  @CsvSource({
    "ticks, 'scheduling callbacks at the limit of 20,000 callbacks', 0",
    "interval, scheduling callbacks at the limit on output, 100",
    "output, one piece of its code, 100",
    "server, waits for what never comes, 1"
  })
  void isOneOutcome(String name, String words, int lines) {
    assertThat(outcomes(explorer(name, Duration.ofMinutes(1))))
        .singleElement()
        .satisfies(
            outcome -> {
              assertThat(outcome.exitCode()).isEqualTo(124);
              assertThat(outcome.error().text()).contains(words);
              assertThat(outcome.lines()).hasSize(lines);
            });
  }

  @Test
  void searchThatCutsARunOffIsNotExhaustive() {
    Exploration found =
        explorer("ticks", Duration.ofMinutes(1)).explore(ExplorerTest.UNHURRIED.withCallbacks(100));
    assertThat(found.isExhaustive()).isFalse();
    assertThat(found.untried()).singleElement().asString().contains("cut off");
  }

  @Test
  void pointsAtTheLoopThatSomeOrderNeverLeaves() {
    List<Outcome> outcomes = outcomes(explorer("sometimes-spins", Duration.ofSeconds(2)));

    assertThat(outcomes).map(Outcome::exitCode).containsExactly(0, 124);
    assertThat(outcomes.get(1).error().site().line()).isEqualTo(4);
    assertThat(outcomes.get(1).delays()).hasSize(1);
  }

  @Test
  void stackOverflowIsAnOutcomeLikeAnyOther() {
    List<Outcome> outcomes = outcomes(explorer("sometimes-overflows", Duration.ofMinutes(1)));

    assertThat(outcomes).map(Outcome::exitCode).containsExactly(0, 1);
    assertThat(outcomes.get(1).error().text()).startsWith("RangeError");
  }

  @Test
  void traceOfAnIdleProgramSaysWhyItStops() {
    Explorer explorer = explorer("idle", Duration.ofMinutes(1));

    Event.Exit exit = explorer.trace(outcomes(explorer).get(0), Limits.DEFAULT).exit();

    assertThat(exit.reason()).isEqualTo(Event.Ending.LIMIT);
    assertThat(exit.message()).contains("waits for what never comes");
  }
}
