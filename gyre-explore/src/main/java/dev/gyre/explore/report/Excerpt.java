package dev.gyre.explore.report;

import dev.gyre.explore.Outcome;
import dev.gyre.explore.compare.Difference;
import dev.gyre.explore.compare.Wording;
import java.util.ArrayList;
import java.util.List;

/** The part of an outcome's output that a reader needs: the lines around where it departs. */
final class Excerpt {
  private static final int MOST_LINES = 30;
  private static final int LINES_BEFORE = 5;
  private static final int LONGEST_LINE = 300;

  /** What a line of the excerpt is. */
  enum Kind {
    OUTPUT,
    /** The first line that is not the default schedule's. */
    DEPARTURE,
    /** Gyre's own words, such as how many lines were left out. */
    GAP
  }

  record Line(Kind kind, boolean onStderr, String text) {}

  private Excerpt() {}

  /** Returns the lines of standard output, and then those of standard error. */
  static List<Line> of(Outcome outcome, Outcome usual) {
    List<Line> lines = new ArrayList<>();
    if (outcome.stdout().isEmpty() && outcome.ownStderr().isEmpty()) {
      lines.add(new Line(Kind.GAP, false, "(no output)"));
    }
    Difference first = Difference.between(outcome, usual);
    int onStdout = first != null && !first.onStderr() ? first.line() : -1;
    int onStderr = first != null && first.onStderr() ? first.line() : -1;
    add(outcome.lines(), false, onStdout, onStdout, lines);
    // A program that fails by its exit code tends to say why last.
    boolean showsEnd = onStderr < 0 && outcome.isFailure();
    add(outcome.errorLines(), true, onStderr, showsEnd ? Integer.MAX_VALUE : onStderr, lines);
    return lines;
  }

  private static void add(
      List<String> all, boolean onStderr, int departure, int focus, List<Line> lines) {
    int from = Math.max(0, Math.min(focus - LINES_BEFORE, all.size() - MOST_LINES));
    int to = Math.min(all.size(), from + MOST_LINES);
    if (from > 0) {
      String which = departure < 0 ? " before these)" : " as in the default schedule)";
      lines.add(new Line(Kind.GAP, onStderr, "(" + Wording.count(from, "line") + which));
    }
    for (int i = from; i < to; i++) {
      String text = Wording.shorten(all.get(i), LONGEST_LINE);
      lines.add(new Line(i == departure ? Kind.DEPARTURE : Kind.OUTPUT, onStderr, text));
    }
    if (to < all.size()) {
      String rest = Wording.count(all.size() - to, "more line");
      lines.add(new Line(Kind.GAP, onStderr, "(" + rest + ")"));
    }
  }

  /** Returns the lines of the outcome's error. */
  static List<String> failureOf(Outcome outcome) {
    String text = outcome.error() == null ? "" : outcome.error().text().strip();
    return text.lines().limit(MOST_LINES).map(line -> Wording.shorten(line, LONGEST_LINE)).toList();
  }
}
