package dev.gyre.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the explorer to Node 24. It runs only if {@code -Dgyre.node} names that program. */
@EnabledIfSystemProperty(named = "gyre.node", matches = ".+")
class AgainstNodeTest {
  private static final String PROGRAM = Fixtures.path("generated/program.js");

  static IntStream seeds() {
    return IntStream.iterate(Integer.getInteger("gyre.seed", 1), seed -> seed + 1)
        .limit(Integer.getInteger("gyre.programs", 30));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void findsEveryOutcomeThatNodeShowsUnderRandomDelays(int seed) throws Exception {
    Set<String> seen = new HashSet<>();
    for (int run = 0; run < Integer.getInteger("gyre.runs", 30); run++) {
      seen.add(runOnNode(seed));
    }

    Exploration found = exploreUntil(seen, Fixtures.explorer(PROGRAM, "" + seed));

    System.out.printf(
        "Program %d: Node showed %d outcomes, the explorer %d in %d schedules (%s)%n",
        seed, seen.size(), found.outcomes().size(), found.schedules(), found.end());
    assertThat(found.outcomes())
        .noneMatch(Outcome::isFailure)
        .map(Outcome::stdout)
        .containsAll(seen);
  }

  /** Some programs have many thousands of schedules, and the first few mostly suffice. */
  private static Exploration exploreUntil(Set<String> wanted, Explorer explorer) {
    Exploration brief = explorer.explore(ExplorerTest.UNHURRIED.withSchedules(150));
    return brief.outcomes().stream().map(Outcome::stdout).toList().containsAll(wanted)
        ? brief
        : explorer.explore(ExplorerTest.UNHURRIED);
  }

  private static String runOnNode(int seed) throws IOException, InterruptedException {
    String jitter = Fixtures.path("generated/jitter.js");
    Process node =
        new ProcessBuilder(System.getProperty("gyre.node"), "--require", jitter, PROGRAM, "" + seed)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String stdout = new String(node.getInputStream().readAllBytes(), UTF_8);
    assertThat(node.waitFor()).isZero();
    return stdout;
  }
}
