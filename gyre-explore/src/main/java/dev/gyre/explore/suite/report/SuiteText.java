package dev.gyre.explore.suite.report;

import static dev.gyre.explore.compare.Wording.count;

import dev.gyre.explore.compare.Wording;
import dev.gyre.explore.suite.TestReplay;
import dev.gyre.explore.suite.Verdict;
import dev.gyre.explore.suite.Verdict.Kind;
import dev.gyre.explore.suite.Verdict.Line;
import dev.gyre.explore.suite.Verdict.Proof;
import dev.gyre.explore.suite.Verdict.Statement;
import dev.gyre.trace.output.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The verdicts for a terminal: a line for each test, then the evidence against those that are bad.
 */
public final class SuiteText {
  private static final int MOST_ERROR_LINES = 16;
  private static final int LONGEST_LINE = 200;
  private static final Map<Kind, String> COLOURS =
      Map.of(
          Kind.STEADY,
          "32",
          Kind.FLAKY,
          "1;33",
          Kind.FAILING,
          "1;31",
          Kind.SKIPPED,
          "2",
          Kind.UNSEARCHED,
          "36");

  private SuiteText() {}

  public static String of(Summary summary, boolean colour) {
    List<Verdict> verdicts = summary.verdicts();
    StringBuilder text = new StringBuilder();
    String file = null;
    for (Verdict verdict : verdicts) {
      if (!verdict.file().equals(file)) {
        file = verdict.file();
        text.append(safe(file)).append('\n');
      }
      String word = String.format(Locale.ROOT, "%-10s", verdict.kind().word());
      String note = verdict.kind() == Kind.STEADY ? "  (" + extent(verdict) + ")" : "";
      text.append("  ").append(paint(word, verdict.kind(), colour)).append("  ");
      text.append(safe(verdict.fullTitle())).append(paint(note, Kind.SKIPPED, colour)).append('\n');
      if (verdict.kind() == Kind.UNSEARCHED) {
        text.append(" ".repeat(14)).append(safe(String.valueOf(verdict.reason()))).append('\n');
      }
    }
    for (Verdict verdict : verdicts.stream().filter(Verdict::isBad).toList()) {
      text.append('\n').append(paint(verdict.kind().word() + ":", verdict.kind(), colour));
      text.append(safe(" " + verdict.fullTitle() + "  " + verdict.file() + ":" + verdict.line()))
          .append('\n');
      evidence(verdict).forEach(line -> text.append("  ").append(line).append('\n'));
    }
    return text.append('\n')
        .append(summary.tally())
        .append('\n')
        .append(summary.reach())
        .append('\n')
        .toString();
  }

  /** Returns such as "all 12 schedules". */
  static String extent(Verdict verdict) {
    String schedules = count(verdict.schedules(), "schedule");
    return !verdict.isExhaustive()
        ? schedules + ", not all"
        : verdict.schedules() == 1 ? "its only schedule" : "all " + schedules;
  }

  /** Returns the sentence that leads to the delays of a flaky or failing test. */
  static String condition(Verdict verdict, Proof proof) {
    if (verdict.kind() == Kind.FAILING) {
      return verdict.schedules() > 1 || verdict.isExhaustive()
          ? "It fails with no delay, and under every schedule tried (" + extent(verdict) + ")."
          : "It fails with no delay, the only schedule tried.";
    } else if (proof.delays().isEmpty()) {
      return "It needs no delay to fail.";
    }
    return proof.delaysMakeItPass()
        ? "It fails with no delay, and passes when:"
        : "It passes with no delay, and fails when:";
  }

  /** Returns the lines that say why a test is flaky or failing. */
  static List<String> evidence(Verdict verdict) {
    Proof proof = verdict.proof();
    if (proof == null) {
      return List.of();
    }
    List<String> lines = new ArrayList<>(error(proof.error()));
    if (verdict.reason() != null) {
      lines.add(safe(verdict.reason()));
    }
    lines.add(condition(verdict, proof));
    proof.delays().forEach(delay -> lines.addAll(delay(delay)));
    lines.add("Replay: " + safe(String.valueOf(verdict.replayCommand())));
    return lines;
  }

  private static List<String> error(Statement error) {
    Stream<String> words =
        error
            .text()
            .lines()
            .filter(line -> !line.isBlank())
            .limit(MOST_ERROR_LINES)
            .map(line -> "! " + shown(line));
    return Stream.concat(words, quotes(error)).toList();
  }

  private static List<String> delay(Statement delay) {
    return Stream.concat(Stream.of("- " + safe(delay.text())), quotes(delay)).toList();
  }

  private static Stream<String> quotes(Statement statement) {
    return statement.lines().stream().map(SuiteText::quote);
  }

  private static String quote(Line line) {
    return "    " + safe(line.file()) + ":" + line.number() + "  " + shown(line.text());
  }

  public static String of(TestReplay replay, boolean colour) {
    Statement error = replay.error();
    List<String> lines = new ArrayList<>();
    replay.output().lines().forEach(line -> lines.add("| " + safe(line)));
    if (error != null) {
      lines.addAll(error(error));
    }
    lines.add(replay.delays().isEmpty() ? "The schedule has no delay." : "In this schedule:");
    replay.delays().forEach(delay -> lines.addAll(delay(delay)));
    if (replay.surprise() != null) {
      lines.add(replay.surprise());
    }
    String word =
        error == null
            ? paint("passes:", Kind.STEADY, colour)
            : paint("fails:", Kind.FAILING, colour);
    return word
        + safe(" " + replay.title() + "  " + replay.file() + ":" + replay.line())
        + lines.stream().collect(Collectors.joining("\n  ", "\n  ", "\n"));
  }

  private static String paint(String text, Kind kind, boolean colour) {
    return colour && !text.isEmpty() ? "\033[" + COLOURS.get(kind) + "m" + text + "\033[0m" : text;
  }

  private static String shown(String text) {
    return safe(Wording.shorten(text, LONGEST_LINE));
  }

  private static String safe(String text) {
    return Table.printable(text);
  }
}
