package dev.gyre.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.search.Bounds;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChildrenTest {
  private static final Bounds BOUNDS =
      Bounds.DEFAULT.withTime(Duration.ofMinutes(2)).withSchedules(25);
  private static final OutputStream NONE = OutputStream.nullOutputStream();
  private static final String PRELUDE =
      """
      const start = (code) => child_process.spawn(process.execPath, ['-e', code],
        { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
      const say = (text) => process.stdout.write(`${text}`);
      """;

  /** Each outcome must also come again from its token. */
  private static List<String> printedBy(String code) throws IOException {
    Explorer explorer =
        new Explorer(Fixtures.ENGINE, Fixtures.evaluating(PRELUDE + code, Map.of()));
    List<Outcome> outcomes = explorer.explore(BOUNDS).outcomes();
    for (Outcome outcome : outcomes) {
      assertThat(explorer.replay(outcome.replay(), NONE, NONE)).isEqualTo(outcome);
    }
    return outcomes.stream().map(Outcome::stdout).toList();
  }

  @Test
  void channelKeepsItsOrderAheadOfTheExit() throws IOException {
    assertThat(
            printedBy(
                "start('process.send(1); process.send(2)').on('message', say).on('exit', say)"))
        .containsExactly("120");
  }

  @Test
  void twoChildrenRace() throws IOException {
    assertThat(printedBy("for (const n of '12') start(`process.send(${n})`).on('message', say)"))
        .containsExactly("12", "21");
  }

  @Test
  void eachMessageArrivesByItself() throws IOException {
    String code =
        """
        start('process.send(1); process.send(2)').on('message', (n) => {
          say(n);
          if (n === 1) setImmediate(say, 'i');
        });
        """;
    assertThat(printedBy(code)).containsExactlyInAnyOrder("1i2", "12i");
  }

  @Test
  void childSharesTheDiskThatKeepsNothing(@TempDir Path folder) throws IOException {
    String code =
        """
        child_process.execFileSync(process.execPath, ['-e', 'fs.writeFileSync("%1$s/f", "kept")']);
        say(fs.readFileSync('%1$s/f'));
        """;
    assertThat(printedBy(code.formatted(folder))).containsExactly("kept");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"spawn", "spawnSync"})
  void anyOtherProgramIsRefusedPastEveryCatch(String form, @TempDir Path folder) {
    String code = "try { child_process.%s('touch', ['%s/f']); } catch {}".formatted(form, folder);
    assertThatThrownBy(() -> printedBy(code)).hasMessageContaining("the program touch");
    assertThat(folder).isEmptyDirectory();
  }
}
