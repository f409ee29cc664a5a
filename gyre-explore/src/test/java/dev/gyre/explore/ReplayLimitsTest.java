package dev.gyre.explore;

import static dev.gyre.explore.ExplorerTest.UNHURRIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.search.Bounds;
import dev.gyre.node.budget.Budget;
import dev.gyre.node.host.Program;
import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import dev.gyre.trace.record.Recorder;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A token from a search with other limits is given to an explorer that has the default ones. */
class ReplayLimitsTest {
  private static final OutputStream NONE = OutputStream.nullOutputStream();

  private static Outcome searchAndReplay(String code, Bounds bounds, Budget limits)
      throws IOException {
    Program program = Fixtures.evaluating(code, Map.of());
    List<Outcome> outcomes =
        new Explorer(Fixtures.ENGINE, program, limits, spec -> spec).explore(bounds).outcomes();
    Outcome found = outcomes.get(outcomes.size() - 1);
    Explorer plain = new Explorer(Fixtures.ENGINE, program);

    Outcome replayed = plain.replay(found.replay(), NONE, NONE);
    assertThat(replayed.stdout()).isEqualTo(found.stdout());
    assertThat(replayed.exitCode()).isEqualTo(found.exitCode());
    assertThat(words(replayed)).isEqualTo(words(found));

    Limits within = plain.endsByItself(found.replay()) ? Limits.NONE : Limits.DEFAULT;
    Trace trace = plain.trace(found.replay(), new Recorder(within));
    assertThat(trace.exit().code()).isEqualTo(found.exitCode());
    assertThat(
            trace.events().stream()
                .map(event -> event instanceof Event.Output output ? output.text() : "")
                .collect(Collectors.joining()))
        .isEqualTo(found.stdout());
    return found;
  }

  private static String words(Outcome outcome) {
    return outcome.error() == null ? "" : outcome.error().text().replaceFirst(" at the .*", "");
  }

  @Test
  void fewerCallbacks() throws IOException {
    String code = "for (let i = 0; i < 50; i++) setImmediate(() => console.log(i))";
    Outcome found = searchAndReplay(code, UNHURRIED.withCallbacks(20), Explorer.BUDGET);
    assertThat(found.exitCode()).isEqualTo(124);
    assertThat(found.lines()).isNotEmpty().hasSizeLessThan(20);
  }

  @Test
  void moreCallbacks() throws IOException {
    String code = "let n = 0; (function next() { if (++n < 1.1e6) process.nextTick(next); })()";
    Program program = Fixtures.evaluating(code, Map.of());
    Budget limits = Explorer.BUDGET.withTime(Duration.ofMinutes(5));
    Outcome found =
        new Explorer(Fixtures.ENGINE, program, limits, spec -> spec)
            .explore(UNHURRIED.withCallbacks(2_000_000))
            .outcomes()
            .get(0);
    assertThat(found.exitCode()).isZero();
    assertThat(new Explorer(Fixtures.ENGINE, program).endsByItself(found.replay())).isTrue();
  }

  @Test
  void moreOutput() throws IOException {
    String code = "process.stdout.write('x'.repeat(9 << 20))";
    Budget limits = Explorer.BUDGET.withOutput(10 << 20);
    assertThat(searchAndReplay(code, UNHURRIED, limits).exitCode()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"for (;;);", "for (let i = 0; i < 1e11; i++); console.log('done')"})
  void lessTime(String spin) throws IOException {
    Budget limits = Explorer.BUDGET.withTime(Duration.ofMillis(300));
    Outcome found = searchAndReplay("console.log('began'); " + spin, UNHURRIED, limits);
    assertThat(found.exitCode()).isEqualTo(124);
    assertThat(found.replay()).startsWith("g2.");
  }

  @Test
  void longerStalls() throws IOException {
    String code = "setTimeout(console.log, 5000, 'a'); setTimeout(console.log, 1, 'b')";
    Bounds bounds = UNHURRIED.withStall(Duration.ofSeconds(6));
    assertThat(searchAndReplay(code, bounds, Explorer.BUDGET).stdout()).isEqualTo("a\nb\n");
  }
}
