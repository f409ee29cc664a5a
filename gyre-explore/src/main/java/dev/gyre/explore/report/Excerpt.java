package dev.gyre.explore.report;

import dev.gyre.explore.Outcome;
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
    /** The first line that is not the default order's. */
    DEPARTURE,
    /** Gyre's own words, such as how many lines were left out. */
    GAP
  }

  record Line(Kind kind, String text) {}

  private Excerpt() {}

  static List<Line> of(Outcome outcome, Outcome usual) {
    List<String> all = outcome.lines();
    int departure = outcome.equals(usual) ? -1 : outcome.linesInCommonWith(usual);
    int from = Math.max(0, Math.min(departure - LINES_BEFORE, all.size() - MOST_LINES));
    int to = Math.min(all.size(), from + MOST_LINES);
    List<Line> lines = new ArrayList<>();
    if (all.isEmpty()) {
      lines.add(new Line(Kind.GAP, "(no output)"));
    } else if (from > 0) {
      lines.add(
          new Line(Kind.GAP, "(" + Wording.count(from, "line") + " as in the default order)"));
    }
    for (int i = from; i < to; i++) {
      String text = Wording.shorten(all.get(i), LONGEST_LINE);
      lines.add(new Line(i == departure ? Kind.DEPARTURE : Kind.OUTPUT, text));
    }
    if (to < all.size()) {
      lines.add(new Line(Kind.GAP, "(" + Wording.count(all.size() - to, "more line") + ")"));
    }
    return lines;
  }

  /** Returns the error's lines, or else the last of standard error if the outcome fails. */
  static List<String> failureOf(Outcome outcome) {
    if (outcome.error() != null) {
      return trim(outcome.error().text().strip().lines().limit(MOST_LINES).toList());
    }
    List<String> written = outcome.isFailure() ? outcome.stderr().lines().toList() : List.of();
    return trim(written.subList(Math.max(0, written.size() - MOST_LINES), written.size()));
  }

  private static List<String> trim(List<String> lines) {
    return lines.stream().map(line -> Wording.shorten(line, LONGEST_LINE)).toList();
  }
}
