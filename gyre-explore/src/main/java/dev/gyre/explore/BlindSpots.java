package dev.gyre.explore;

import dev.gyre.explore.NodeSubject.Leniency;
import dev.gyre.explore.compare.Noise;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report;
import dev.gyre.loop.search.Report.End;
import dev.gyre.loop.search.Report.Finding;
import dev.gyre.loop.steering.Abandoned;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Tests a search's claim to be exhaustive against what all its runs have in common. Each such thing
 * is changed for a few runs more, and a new outcome shows that the program depends on it.
 */
final class BlindSpots {
  private static final int OUTCOMES_TRIED = 3;
  private static final int SCHEDULES_WITH_LATE_DATA = 60;
  private static final List<Variation> OTHER_SEEDS =
      LongStream.rangeClosed(1, 6).mapToObj(n -> new Variation(16 * n, 0)).toList();
  private static final List<Variation> OTHER_FILE_TIMES =
      List.of(new Variation(0, 1_001), new Variation(0, -1_001));

  private final NodeSubject subject;
  private final Report<Result> report;
  private final Bounds bounds;
  private final Supplier<Duration> timeLeft;

  BlindSpots(
      NodeSubject subject, Report<Result> report, Bounds bounds, Supplier<Duration> timeLeft) {
    this.subject = subject;
    this.report = report;
    this.bounds = bounds;
    this.timeLeft = timeLeft;
  }

  /**
   * Returns the report, with what the search is found to have left untried.
   *
   * @param poolSize the program's UV_THREADPOOL_SIZE
   */
  Report<Result> check(String poolSize) {
    List<String> untried = new ArrayList<>();
    try {
      if (dependsOn(OTHER_SEEDS, Result.Facts::drew)) {
        untried.add("other random numbers give other outcomes, and every run drew the same");
      }
      if (dependsOn(OTHER_FILE_TIMES, Result.Facts::changedFiles)) {
        untried.add("what the program does depends on the times of files that it changes");
      }
      if (subject.sparedATimeout && dependsOnLateData()) {
        untried.add(
            "socket data that is over 2 s late gives other outcomes, as when it outlasts an"
                + " unref'd timeout, and with an HTTP server listening none was so late");
      }
    } catch (Abandoned late) {
      return new Report<>(report.findings(), report.schedules(), End.TIME, true, untried);
    }
    if (subject.ranOutOfThreads && poolSize.matches("0*([5-9]|[1-9][0-9]+)")) {
      untried.add("UV_THREADPOOL_SIZE is " + poolSize + ", and the search's pool has four threads");
    }
    return report.lacking(untried);
  }

  private boolean dependsOn(List<Variation> variations, Predicate<Result.Facts> mayMatter) {
    return report.findings().stream()
        .filter(found -> !found.outcome().wasCutOff && mayMatter.test(found.outcome().facts))
        .limit(OUTCOMES_TRIED)
        .anyMatch(found -> givesAnother(found, variations));
  }

  private boolean givesAnother(Finding<Result> found, List<Variation> variations) {
    List<Result> runs = new ArrayList<>(List.of(found.outcome()));
    for (Variation variation : variations) {
      checkTime();
      runs.add(subject.replay(found.schedule(), variation));
    }
    return runs.stream().anyMatch(this::isNew) && !onlyPrintIds(runs);
  }

  /** An id need have no digit. It shows by being another in every run, as a branch is not. */
  private static boolean onlyPrintIds(List<Result> runs) {
    List<List<String>> texts = runs.stream().map(Result::words).toList();
    int length = texts.get(0).size();
    return runs.size() > OTHER_SEEDS.size()
        && texts.stream().allMatch(words -> words.size() == length)
        && IntStream.range(0, length)
            .mapToObj(at -> texts.stream().map(words -> words.get(at)).toList())
            .allMatch(
                word ->
                    word.stream().distinct().count() == runs.size()
                        || word.stream().map(Noise::withoutNumbers).distinct().count() == 1);
  }

  private boolean dependsOnLateData() {
    checkTime();
    Bounds brief = bounds.withSchedules(SCHEDULES_WITH_LATE_DATA).withTime(timeLeft.get());
    Report<Result> late = subject.with(Leniency.LETS_DATA_OUTLAST_ANY_TIMEOUT).search(brief);
    boolean hasNews = late.outcomes().stream().anyMatch(this::isNew);
    if (!hasNews && late.end() == End.TIME) {
      throw new Abandoned();
    }
    return hasNews;
  }

  private boolean isNew(Result result) {
    return report.outcomes().stream().noneMatch(result::resembles);
  }

  private void checkTime() {
    if (timeLeft.get().isZero()) {
      throw new Abandoned();
    }
  }
}
