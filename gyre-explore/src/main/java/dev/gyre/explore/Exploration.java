package dev.gyre.explore;

import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report.End;
import java.time.Duration;
import java.util.List;

/**
 * What a search of a program found.
 *
 * @param outcomes the default order's first, then the simplest
 * @param schedules how many were tried
 * @param isRepeatable false if two runs of one schedule differed
 * @param untried in words, what the program was seen to depend on and the search does not vary in
 *     full
 */
public record Exploration(
    List<Outcome> outcomes,
    long schedules,
    End end,
    boolean isRepeatable,
    List<String> untried,
    Bounds bounds,
    Duration took) {

  /** How far a search has come. */
  public record Progress(long schedules, int outcomes, Duration elapsed) {}

  public boolean isExhaustive() {
    return end == End.EXHAUSTIVE && isRepeatable;
  }

  public long failures() {
    return outcomes.stream().filter(Outcome::isFailure).count();
  }
}
