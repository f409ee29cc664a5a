package dev.gyre.explore.report;

import static dev.gyre.trace.output.Table.printable;

import dev.gyre.explore.Exploration;
import dev.gyre.explore.Outcome;
import dev.gyre.explore.Remark;
import dev.gyre.explore.compare.Wording;
import dev.gyre.node.engine.realm.Site;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An exploration for a terminal. Nothing that the program wrote can act on the terminal. */
public final class TextReport {
  private static final int MOST_SHOWN = 20;

  private static final int LONGEST_SOURCE_LINE = 100;
  private static final String BOLD = "1";
  private static final String DIM = "2";
  private static final String RED = "31";
  private static final String YELLOW = "33";

  private final StringBuilder out = new StringBuilder();
  private final boolean colour;

  private TextReport(boolean colour) {
    this.colour = colour;
  }

  /**
   * Returns the report.
   *
   * @param command gives the command that replays a token
   */
  public static String of(Exploration found, UnaryOperator<String> command, boolean colour) {
    TextReport report = new TextReport(colour);
    List<Outcome> outcomes = found.outcomes();
    List<Integer> shown = Selection.of(outcomes, MOST_SHOWN);
    for (int index : shown) {
      report.outcome(index, outcomes.get(index), outcomes.get(0));
      report.line("  Replay: " + command.apply(outcomes.get(index).replay()), DIM);
      report.out.append('\n');
    }
    if (shown.size() < outcomes.size()) {
      String rest = Wording.count(outcomes.size() - shown.size(), "more outcome");
      report.line("Not shown: " + rest + ". --json lists them all.", DIM);
    }
    report.line(Wording.verdict(found), found.failures() > 0 ? BOLD + ";" + RED : BOLD);
    report.line(Wording.ending(found), "");
    if (!found.outOfReach().isEmpty()) {
      report.line("For slower I/O, give --max-io MS or --max-io unlimited.", DIM);
    }
    return report.out.toString();
  }

  private void outcome(int index, Outcome outcome, Outcome usual) {
    line(Wording.title(index, outcome), outcome.isFailure() ? BOLD + ";" + RED : BOLD);
    for (Excerpt.Line line : Excerpt.of(outcome, usual)) {
      switch (line.kind()) {
        case OUTPUT -> line((line.onStderr() ? "  ! " : "  | ") + line.text(), "");
        case DEPARTURE -> line((line.onStderr() ? " >! " : "  > ") + line.text(), YELLOW);
        case GAP -> line("    " + line.text(), DIM);
      }
    }
    Excerpt.failureOf(outcome).forEach(text -> line("  ! " + text, RED));
    if (outcome.error() != null) {
      source(outcome.error().site());
    }
    if (index > 0) {
      line("  " + Wording.departure(outcome, usual), "");
      line("  It happens when:", "");
    }
    for (Remark delay : outcome.delays()) {
      line("  - " + delay.text(), "");
      source(delay.site());
      source(delay.rival());
    }
  }

  private void source(@Nullable Site site) {
    if (site != null) {
      String text = Wording.shorten(site.text().strip(), LONGEST_SOURCE_LINE);
      line("      " + site.file() + ":" + site.line() + "  " + text, DIM);
    }
  }

  private void line(String text, String style) {
    String safe = printable(text).stripTrailing();
    out.append(colour && !style.isEmpty() ? "\033[" + style + "m" + safe + "\033[0m" : safe);
    out.append('\n');
  }
}
