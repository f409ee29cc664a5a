package dev.gyre.explore;

import static dev.gyre.explore.ExplorerTest.UNHURRIED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.explore.compare.Noise;
import dev.gyre.explore.report.HtmlReport;
import dev.gyre.explore.report.JsonReport;
import dev.gyre.explore.report.TextReport;
import dev.gyre.loop.search.Report.End;
import dev.gyre.node.engine.realm.NativeFunction;
import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Host;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandardErrorTest {
  @Test
  void raceThatShowsOnlyThereIsInEveryReport() throws IOException {
    Explorer explorer = Fixtures.explorer("stderr/race.js");
    Exploration found = explorer.explore(UNHURRIED);

    assertThat(found.isExhaustive()).isTrue();
    assertThat(found.outcomes())
        .map(outcome -> Noise.withoutStacks(outcome.stderr()))
        .containsExactly("Error: noted\nstat\ntimer\n", "Error: noted\ntimer\nstat\n");
    assertThat(TextReport.of(found, token -> token, false))
        .contains("  | began\n  ! Error: noted\n", " >! timer\n  ! stat\n", "stat at line 3 (.)")
        .contains(
            "of standard error it prints \"timer\", where the default schedule prints \"stat\"");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    JsonReport.write(found, out);
    assertThat(out.toString(UTF_8)).contains("\"departsAt\":{\"stream\":\"stderr\"");
    out.reset();
    HtmlReport.write(explorer, found, out);
    assertThat(out.toString(UTF_8))
        .contains("\"stream\":\"stderr\"", "of standard error it prints");
  }

  @ParameterizedTest
  @ValueSource(strings = {"interleaved", "noise"})
  void splitsNoOutcome(String name) {
    Exploration found = Fixtures.explorer("stderr/" + name + ".js").explore(UNHURRIED);

    assertThat(found.outcomes()).hasSize(1);
    assertThat(found.end()).isEqualTo(End.EXHAUSTIVE);
    assertThat(found.schedules()).isGreaterThan(1);
  }

  @Test
  void numbersThatNeverRepeatDoNotStopTheSearch() {
    AtomicInteger counter = new AtomicInteger();
    NativeFunction next = arguments -> counter.incrementAndGet();
    Consumer<Host> setUp =
        host -> {
          Object define =
              host.realm().compileFunction("globalThis.counter = f", "set-up", List.of("f"));
          host.realm().call(define, null, next);
        };
    Program program = Fixtures.program(Fixtures.FOLDER, "stderr/unsteady.js");
    Exploration found =
        new Explorer(Fixtures.ENGINE, program, Explorer.BUDGET, spec -> spec.with(setUp))
            .explore(UNHURRIED);

    assertThat(found.outcomes()).hasSize(2);
    assertThat(found.isRepeatable()).isTrue();
    assertThat(found.untried()).singleElement().asString().contains("numbers on standard error");
  }
}
