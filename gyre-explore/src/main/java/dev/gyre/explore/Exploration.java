package dev.gyre.explore;

import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report.End;
import java.time.Duration;
import java.util.List;

/**
 * What a search of a program found.
 *
 * @param outcomes the default schedule's first, then the simplest
 * @param schedules how many were tried
 * @param isRepeatable false if two runs of one schedule differed
 * @param untried in words, what the program was seen to depend on and the search does not vary in
 *     full
 * @param outOfReach the timers that the bound kept I/O from outlasting
 * @param usedRandom whether the program called {@code Math.random}, whose seed is fixed
 */
public record Exploration(
    List<Outcome> outcomes,
    long schedules,
    End end,
    boolean isRepeatable,
    List<String> untried,
    Bounds bounds,
    Duration took,
    List<Remark> outOfReach,
    boolean usedRandom) {

  /** How far a search has come. */
  public record Progress(long schedules, int outcomes, Duration elapsed) {}

  public boolean isExhaustive() {
    return end == End.EXHAUSTIVE && isRepeatable;
  }

  public long failures() {
    return outcomes.stream().filter(Outcome::isFailure).count();
  }
}
