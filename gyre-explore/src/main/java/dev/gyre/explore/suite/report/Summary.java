package dev.gyre.explore.suite.report;

import static dev.gyre.explore.compare.Wording.count;
import static dev.gyre.explore.compare.Wording.outOfReach;

import dev.gyre.explore.suite.Verdict;
import dev.gyre.explore.suite.Verdict.Kind;
import dev.gyre.loop.search.Bounds;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** All that a search of a suite came to. */
public record Summary(List<Verdict> verdicts, Bounds bounds, Duration took) {
  /** Returns such as "9 tests: 6 steady, 3 flaky." */
  String tally() {
    Map<Kind, Long> counts =
        verdicts.stream().collect(Collectors.groupingBy(Verdict::kind, Collectors.counting()));
    String parts =
        Arrays.stream(Kind.values())
            .filter(counts::containsKey)
            .map(kind -> String.format(Locale.ROOT, "%,d %s", counts.get(kind), kind.word()))
            .collect(Collectors.joining(", "));
    return count(verdicts.size(), "test") + (parts.isEmpty() ? "." : ": " + parts + ".");
  }

  /** Returns how much was tried, and within which bounds. */
  String reach() {
    String delays =
        bounds.io().equals(Bounds.UNLIMITED)
            ? "I/O of any length and stalls of up to " + bounds.stall().toMillis() + " ms"
            : "up to " + bounds.io().toMillis() + " ms of delay in each";
    List<String> timers =
        verdicts.stream().flatMap(each -> each.outOfReach().stream()).distinct().toList();
    long schedules = verdicts.stream().mapToLong(Verdict::schedules).sum();
    return String.format(
        Locale.ROOT,
        "%s in %.1f s, with %s.%s",
        count(schedules, "schedule"),
        took.toMillis() / 1e3,
        delays,
        outOfReach(timers, bounds));
  }
}
