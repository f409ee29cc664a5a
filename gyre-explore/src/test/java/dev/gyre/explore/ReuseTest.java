package dev.gyre.explore;

import static dev.gyre.explore.ExplorerTest.UNHURRIED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.node.host.Program;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A runtime that is used again shows nothing of the runs before. */
class ReuseTest {
  private static final int RUNS = 14;

  private final List<Stage> stages = new ArrayList<>();

  /** Runs the default schedule again and again, as a search would run others. */
  private List<Result> runs(Program program) {
    Surroundings surroundings = new Surroundings(Fixtures.ENGINE, program, spec -> spec);
    List<Result> results = new ArrayList<>();
    try (Stock stock = new Stock(surroundings, UNHURRIED)) {
      while (results.size() < RUNS) {
        results.add(
            stock.run(
                ScheduledWorld.unswayed(UNHURRIED),
                (world, stage) -> run(surroundings, world, stage)));
      }
    }
    return results;
  }

  private Result run(Surroundings surroundings, ScheduledWorld world, Stage stage) {
    stages.add(stage);
    Cutter cutter =
        new Cutter(
            new Patience(Explorer.BUDGET.withTime(UNHURRIED.time()), () -> true), false, null);
    return new Run(surroundings, stage, world, cutter, null, Variation.NONE, Bounds.UNLIMITED)
        .toEnd();
  }

  @Test
  void nothingThatARunChangesIsLeft() {
    InputStream in = new ByteArrayInputStream("input".getBytes(UTF_8));
    List<Result> results =
        runs(
            Fixtures.program(
                Fixtures.FOLDER, "steady/leaves-traces.js", in, OutputStream.nullOutputStream()));

    String fresh = results.get(0).transcript.text(false);
    assertThat(fresh).contains("input", "pong", "exit");
    assertThat(results).map(result -> result.transcript.text(false)).containsOnly(fresh);
    assertThat(results).containsOnly(results.get(0));
    assertThat(stages.subList(RUNS - 4, RUNS + 1)).containsOnly(stages.get(RUNS));
  }

  @Test
  void aProgramThatCanTellGetsFreshRuntimes() {
    String code =
        """
        const { defineProperty } = Object;
        let calls = 0;
        Object.defineProperty = (...args) => (calls++, defineProperty(...args));
        require('http');
        console.log(calls);
        """;

    List<Result> results = runs(Fixtures.evaluating(code, Map.of()));

    assertThat(results).containsOnly(results.get(0));
    assertThat(stages).doesNotHaveDuplicates().hasSize(RUNS + 1);
  }
}
