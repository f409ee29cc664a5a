package dev.gyre.explore.suite;

import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.trace.record.Recorder;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What one pass is to do.
 *
 * @param runs which tests run, by their numbers
 * @param window the part of the pass that the world steers, if any
 * @param describes whether to learn which tests the file has, which takes time
 * @param luck seeds the random numbers
 * @param recorder traces the window. Only a stage's first pass can have one.
 */
record Cue(
    ScheduledWorld world,
    IntPredicate runs,
    @Nullable Window window,
    boolean describes,
    int luck,
    @Nullable Recorder recorder) {

  /**
   * One test with its hooks, or tests that run at the same time.
   *
   * @param scope the outermost group that begins with them, whose first hooks count as theirs
   * @param omitted the earlier tests that do not run, because they end or hold up the process
   */
  record Window(Set<Integer> tests, @Nullable String scope, Set<Integer> omitted) {
    /** Returns the tests of the file up to the last of these. */
    IntPredicate inOrder() {
      int last = tests.stream().mapToInt(Integer::intValue).max().orElse(-1);
      return test -> tests.contains(test) || (test <= last && !omitted.contains(test));
    }
  }

  /** Returns a cue to run some tests with no delay, and to learn which the file has. */
  static Cue describing(IntPredicate runs) {
    return new Cue(ScheduledWorld.replaying(Schedule.DEFAULT), runs, null, true, 0, null);
  }
}
