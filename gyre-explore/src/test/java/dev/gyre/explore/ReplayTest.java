package dev.gyre.explore;

import static dev.gyre.explore.ExplorerTest.UNHURRIED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.steering.Mark;
import dev.gyre.loop.steering.Token;
import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import dev.gyre.trace.record.Recorder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A token is made in one folder, and used on a copy in another, which may have been edited. */
class ReplayTest {
  private static final String FILE = "late-read.js";
  private static final Path HOME = Fixtures.FOLDER.resolve("tokens");
  private static String token;
  private static String failing;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  @TempDir Path copy;

  @BeforeAll
  static void explore() {
    List<Outcome> outcomes =
        new Explorer(Fixtures.ENGINE, Fixtures.program(HOME, FILE))
            .explore(UNHURRIED.withThreads(1))
            .outcomes();
    assertThat(outcomes).map(Outcome::exitCode).containsExactly(0, 1, 0);
    token = outcomes.get(2).replay();
    failing = outcomes.get(1).replay();
  }

  @BeforeEach
  void copy() throws IOException {
    for (String name : List.of(FILE, "word.txt")) {
      Files.copy(HOME.resolve(name), copy.resolve(name));
    }
  }

  private Explorer ofCopy(String... arguments) {
    return new Explorer(Fixtures.ENGINE, Fixtures.program(copy, FILE, arguments));
  }

  private Explorer edited(String file, String old, String now) throws IOException {
    String text = Files.readString(copy.resolve(file));
    assertThat(text).contains(old);
    Files.writeString(copy.resolve(file), text.replace(old, now));
    return ofCopy();
  }

  @Test
  void worksInAnotherFolder() throws IOException {
    Explorer explorer = ofCopy();
    explorer.replay(token, out, out);

    assertThat(out.toString(UTF_8)).isEqualTo("in " + copy + "\ntimer\nword\n");
    assertThat(explorer.notes()).isEmpty();
  }

  @Test
  void tracesTheSameOrder() {
    assertThat(ofCopy().trace(token, new Recorder(Limits.DEFAULT)).events())
        .filteredOn(Event.Output.class::isInstance)
        .map(event -> ((Event.Output) event).text())
        .endsWith("timer\n", "word\n");
  }

  @Test
  void aTraceTellsWhatComesOfADelay() {
    assertThat(ofCopy().trace(failing, new Recorder(Limits.DEFAULT)).events())
        .filteredOn(Event.Delayed.class::isInstance)
        .map(event -> ((Event.Delayed) event).text())
        .singleElement()
        .asString()
        .startsWith("the close step of readFile at line 4 (word.txt) takes at least 299 ms");
  }

  /** The texts are stored, so they hold the names and hashes to their meaning. */
  @ParameterizedTest
  @CsvSource({"g2.GDnZIaXxBMTDp4ciAQB9_CRpE6E, 0", "g2.GDnZIabdzoEHkZO6AQlyZWFkRmlsZezhW7sAYg, 1"})
  void versionTwoKeepsItsMeaning(String stored, int exitCode) throws IOException {
    Explorer explorer = ofCopy();

    assertThat(explorer.replay(stored, out, out).exitCode()).isEqualTo(exitCode);
    assertThat(out.toString(UTF_8)).contains("timer\n");
    assertThat(explorer.notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "let word;, let word; /* a comment */",
    "let word;, let word; fs.statSync('.'); Date.now(); setTimeout(() => {}).unref();",
    "let word;, 'let word; fs.stat(\".\", () => setImmediate(() => {}));'"
  })
  void outlivesOtherWork(String old, String now) throws IOException {
    Explorer explorer = edited(FILE, old, now);

    assertThat(explorer.replay(token, out, out).stdout()).endsWith("timer\nword\n");
    assertThat(explorer.replay(failing, out, out).exitCode()).isEqualTo(1);
    assertThat(explorer.notes()).isEmpty();
  }

  @Test
  void outlivesAddedLogsAndSaysSo() throws IOException {
    edited(FILE, "let word;", "console.error('began');\n\nlet word;");
    Explorer explorer = edited(FILE, "word = text;", "console.log(Date.now() > 0); word = text;");

    assertThat(explorer.replay(token, out, out).stdout()).endsWith("timer\ntrue\nword\n");
    assertThat(explorer.notes()).singleElement().asString().contains("prints more");
  }

  @Test
  void givesTheSameErrorWithOtherOutputAndSaysSo() throws IOException {
    Explorer explorer = edited(FILE, "'timer'", "'tick'");

    assertThat(explorer.replay(failing, out, out).exitCode()).isEqualTo(1);
    assertThat(explorer.notes()).singleElement().asString().contains("prints something else");
  }

  @Test
  void findsItsOutcomeWhenABuiltInTakesOtherSteps() throws IOException {
    Token.Named made = (Token.Named) Token.parse(failing);
    List<Mark> stale = List.of(new Mark("readFile", 1, 0));
    Token older = new Token.Named(made.program(), stale, made.ending(), made.output(), List.of());
    Explorer explorer = ofCopy();

    assertThat(explorer.replay(older.toString(), out, out).exitCode()).isEqualTo(1);
    assertThat(explorer.notes()).singleElement().asString().contains("others that do were used");
  }

  @ParameterizedTest
  @CsvSource({
    "late-read.js, 20), 2000), Under the same delays it now prints something else",
    "word.txt, word, other, such as a file that it reads"
  })
  void neverShowsAnotherOutcome(String file, String old, String now, String reason)
      throws IOException {
    Explorer explorer = edited(file, old, now);

    assertThatThrownBy(() -> explorer.replay(token, out, out))
        .isInstanceOf(InvalidToken.class)
        .hasMessageContaining(reason);
    assertThat(out.size()).isZero();
  }

  @Test
  void saysThatAFailureIsGone() throws IOException {
    Explorer explorer = edited(FILE, "word.length", "word?.length");

    assertThatThrownBy(() -> explorer.replay(failing, out, out))
        .hasMessageContaining("Under the same delays it now ends with exit code 0");
  }

  @Test
  void namesTheCallThatIsGone() throws IOException {
    Explorer explorer = edited(FILE, "fs.readFile(", "const read = fs.readFile; read(");

    assertThatThrownBy(() -> explorer.replay(failing, out, out))
        .hasMessageContaining("it delays a step of readFile that the run does not come to");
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
