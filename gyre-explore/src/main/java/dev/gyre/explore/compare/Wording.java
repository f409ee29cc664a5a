package dev.gyre.explore.compare;

import dev.gyre.explore.Exploration;
import dev.gyre.explore.Outcome;
import dev.gyre.explore.Remark;
import dev.gyre.loop.search.Bounds;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sentences that every form of report shares. */
public final class Wording {
  private static final int LONGEST_QUOTE = 60;
  private static final int MOST_TIMERS = 5;

  private Wording() {}

  /** Returns how many outcomes there are, and how many fail. */
  public static String verdict(Exploration found) {
    int count = found.outcomes().size();
    long failures = found.failures();
    if (count == 1) {
      return failures == 0 ? "1 outcome." : "1 outcome, which fails.";
    }
    return count(count, "outcome")
        + (failures == 0
            ? "; none fails."
            : failures == 1 ? "; 1 fails." : "; " + failures + " fail.");
  }

  /** Returns that the search was exhaustive or which bound ended it, and what it left alone. */
  public static String ending(Exploration found) {
    String seed = found.usedRandom() ? " Math.random gave the same numbers in every schedule." : "";
    List<String> timers = found.outOfReach().stream().map(Remark::text).distinct().toList();
    return coverage(found) + outOfReach(timers, found.bounds()) + seed;
  }

  /** Returns a space and a sentence that names the first timers, or nothing if there are none. */
  public static String outOfReach(List<String> timers, Bounds bounds) {
    if (timers.isEmpty()) {
      return "";
    }
    List<String> named = new ArrayList<>(timers.subList(0, Math.min(timers.size(), MOST_TIMERS)));
    if (timers.size() > named.size()) {
      named.add(count(timers.size() - named.size(), "more timer"));
    }
    String last = named.remove(named.size() - 1);
    return " The bound of %d ms kept I/O from outlasting %s."
        .formatted(
            bounds.io().toMillis(),
            named.isEmpty() ? last : String.join(", ", named) + " and " + last);
  }

  private static String coverage(Exploration found) {
    String tried =
        String.format(
            Locale.ROOT,
            "%s in %.1f s",
            count(found.schedules(), "schedule"),
            found.took().toMillis() / 1e3);
    if (!found.isRepeatable()) {
      return "The program differed between two runs of one schedule, so the search stopped after "
          + tried
          + ". It depends on something besides the order, such as memory use, and a replay may"
          + " differ too.";
    } else if (found.isExhaustive()
        && found.schedules() == 1
        && isSyntaxError(found.outcomes().get(0).error())) {
      return "The program stops with a syntax error, so there was nothing to search.";
    } else if (found.isExhaustive()) {
      Duration io = found.bounds().io();
      return "The search was exhaustive: %s, with I/O of %s and stalls of up to %d ms."
          .formatted(
              tried,
              io.equals(Bounds.UNLIMITED) ? "any length" : "up to " + io.toMillis() + " ms in all",
              found.bounds().stall().toMillis());
    }
    return "The search was not exhaustive: after " + tried + ", " + bound(found) + ".";
  }

  private static boolean isSyntaxError(@Nullable Remark error) {
    return error != null && error.text().startsWith("SyntaxError");
  }

  private static String bound(Exploration found) {
    return switch (found.end()) {
      case TIME -> "it reached its time limit of " + seconds(found.bounds().time()) + " s";
      case SCHEDULES -> "it reached its limit on schedules";
      case FIRST_FAILURE -> "it stopped at the first failure";
      case MEMORY -> "it had dropped the least likely schedules to save memory";
      case LENGTH -> "the runs were too long to vary from end to end";
      case OUTCOMES -> "it had found more outcomes than it keeps";
      case UNTRIED -> "none was left, but " + String.join("; and ", found.untried());
      case EXHAUSTIVE, NOT_REPEATABLE -> throw new IllegalArgumentException(found.end().name());
    };
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString();
  }

  /** Returns where an outcome first departs from the default one. */
  public static String departure(Outcome outcome, Outcome usual) {
    Difference first = Difference.between(outcome, usual);
    if (first == null
        && outcome.exitCode() == usual.exitCode()
        && Objects.equals(outcome.error(), usual.error())) {
      return "It differs from the default schedule in a last line feed, or in bytes that are not text.";
    } else if (first == null) {
      return "It prints the same as the default schedule, but ends " + how(outcome) + ".";
    }
    return "At line %d of %s it %s, where the default schedule %s."
        .formatted(
            first.line() + 1,
            first.onStderr() ? "standard error" : "the output",
            next(outcome, first.onStderr(), first.line()),
            next(usual, first.onStderr(), first.otherLine()));
  }

  private static String next(Outcome outcome, boolean onStderr, int line) {
    List<String> lines = onStderr ? outcome.errorLines() : outcome.lines();
    if (line < lines.size()) {
      return "prints \"" + shorten(lines.get(line), LONGEST_QUOTE) + "\"";
    }
    return outcome.isFailure() ? "ends " + how(outcome) : onStderr ? "prints no more" : "ends";
  }

  private static String how(Outcome outcome) {
    Remark error = outcome.error();
    return error != null ? "in an error" : "with exit code " + outcome.exitCode();
  }

  public static String title(int index, Outcome outcome) {
    return "Outcome "
        + (index + 1)
        + (index == 0 ? " (the default schedule)" : "")
        + status(outcome);
  }

  private static String status(Outcome outcome) {
    return outcome.isFailure() ? ": fails with exit code " + outcome.exitCode() : "";
  }

  public static String shorten(String text, int longest) {
    return text.codePointCount(0, text.length()) <= longest
        ? text
        : text.substring(0, text.offsetByCodePoints(0, longest)) + "\u2026";
  }

  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
