package dev.gyre.explore.suite;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a search says of one test, or of a file that failed outside its tests.
 *
 * @param parents the titles of the groups and tests that it is in
 * @param file as the user would write it
 * @param outOfReach the timers that the bound kept I/O from outlasting, in words
 * @param reason a sentence: why it is unsearched, or what else a reader should know
 * @param proof set if it is flaky or failing
 */
public record Verdict(
    String title,
    List<String> parents,
    String file,
    int line,
    Kind kind,
    long schedules,
    boolean isExhaustive,
    List<String> outOfReach,
    @Nullable String reason,
    @Nullable Proof proof) {

  /** The verdict itself. */
  public enum Kind {
    STEADY,
    FLAKY,
    FAILING,
    SKIPPED,
    UNSEARCHED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A line of the project's, as it is in the file. */
  public record Line(String file, int number, String text) {}

  /** A sentence, and the lines that it speaks of. */
  public record Statement(String text, List<Line> lines) {}

  /**
   * A failure that has been given again in a fresh runtime.
   *
   * @param failing the token that gives it
   * @param passing a token under which a flaky test passes
   * @param delays those of the failing token, unless {@code delaysMakeItPass}
   */
  public record Proof(
      Statement error,
      String failing,
      @Nullable String passing,
      List<Statement> delays,
      boolean delaysMakeItPass) {}

  public boolean isBad() {
    return kind == Kind.FLAKY || kind == Kind.FAILING;
  }

  public String fullTitle() {
    return fullTitle(parents, title);
  }

  static String fullTitle(List<String> parents, String title) {
    return parents.isEmpty() ? title : String.join(" > ", parents) + " > " + title;
  }

  /** Returns the command that gives the failure again, for a POSIX shell. */
  public @Nullable String replayCommand() {
    String path = file.startsWith("-") ? "./" + file : file;
    String word = path.matches("[\\w./=:,@%+-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
    return proof == null ? null : "gyre test --replay " + proof.failing() + " " + word;
  }
}
