package dev.gyre.loop.steering;

/**
 * A program to search.
 *
 * @param <O> what one run comes to. Two runs have the same outcome if these are equal.
 */
public interface Subject<O> {
  /**
   * Runs the program from a fresh start, on a loop in {@code world} that has {@link
   * ScheduledWorld#observer}. It turns {@link NeverEnds} into an outcome, and lets any other
   * exception that is not the program's own pass.
   */
  O run(ScheduledWorld world);

  boolean isFailure(O outcome);

  /**
   * Returns whether a run was stopped at a limit that takes long to reach. Its schedule is reported
   * as it was found, with no words, rather than run again.
   */
  default boolean wasCutOff(O outcome) {
    return false;
  }

  /**
   * Returns whether two outcomes could be the same but for the times and random numbers that the
   * program read. The search then finds out, by telling one run the other's.
   */
  default boolean mayDifferOnlyInReadings(O outcome, O other) {
    return false;
  }
}
