package dev.gyre.explore;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a program can come to.
 *
 * @param ownStderr standard error less the report of an error that nothing caught
 * @param error what nothing caught, or why the run was cut off or ended suddenly
 * @param wasStopped whether it did not end by itself
 * @param delays the fewest that were found to cause it; none for the default schedule
 * @param replay the token for {@link Explorer#replay} and {@link Explorer#trace}
 */
public record Outcome(
    String stdout,
    String stderr,
    String ownStderr,
    int exitCode,
    @Nullable Remark error,
    boolean wasStopped,
    List<Remark> delays,
    String replay) {

  public boolean isFailure() {
    return exitCode != 0 || error != null;
  }

  /** Returns the lines of standard output, without their line feeds. */
  public List<String> lines() {
    return linesOf(stdout);
  }

  /** Returns the lines of {@link #ownStderr}. */
  public List<String> errorLines() {
    return linesOf(ownStderr);
  }

  private static List<String> linesOf(String text) {
    List<String> lines = List.of(text.split("\n", -1));
    return lines.get(lines.size() - 1).isEmpty() ? lines.subList(0, lines.size() - 1) : lines;
  }
}
