package dev.gyre.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import dev.gyre.trace.record.Recorder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A token is made in one folder, and used on a copy in another. */
class ReplayTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  @TempDir Path copy;
  private String token;

  @BeforeEach
  void exploreAndCopy() throws IOException {
    for (String name : List.of("uses-module.js", "word.js")) {
      Files.copy(Fixtures.FOLDER.resolve("steady/" + name), copy.resolve(name));
    }
    Explorer explorer = Fixtures.explorer("steady/uses-module.js");
    token = explorer.explore(ExplorerTest.UNHURRIED).outcomes().get(1).replay();
  }

  private Explorer ofCopy(String... arguments) {
    return new Explorer(Fixtures.ENGINE, Fixtures.program(copy, "uses-module.js", arguments));
  }

  @Test
  void worksInAnotherFolder() throws IOException {
    ofCopy().replay(token, out, out);

    assertThat(out.toString(UTF_8)).isEqualTo("immediate\ntimer\n");
  }

  @Test
  void tracesTheSameOrder() {
    assertThat(ofCopy().trace(token, new Recorder(Limits.DEFAULT)).events())
        .filteredOn(Event.Output.class::isInstance)
        .map(event -> ((Event.Output) event).text())
        .containsExactly("immediate\n", "timer\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"uses-module.js", "word.js"})
  void isRefusedAfterAChange(String file) throws IOException {
    Files.writeString(copy.resolve(file), ";", APPEND);

    assertThatThrownBy(() -> ofCopy().replay(token, out, out))
        .isInstanceOf(InvalidToken.class)
        .hasMessageContaining("has changed");
    assertThat(out.size()).isZero();
  }

  @Test
  void isRefusedWithOtherArguments() {
    assertThatThrownBy(() -> ofCopy("more").replay(token, out, out))
        .hasMessageContaining("other arguments");
  }

  @Test
  void isRefusedIfCutShort() {
    assertThatThrownBy(() -> ofCopy().replay(token.substring(0, token.length() - 2), out, out))
        .isInstanceOf(InvalidToken.class)
        .hasMessageContaining("damaged");
  }
}
