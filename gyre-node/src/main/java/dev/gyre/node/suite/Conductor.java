package dev.gyre.node.suite;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells a driver which tests to run, and hears what becomes of them. A <em>pass</em> evaluates the
 * project's own modules anew and runs some tests of one file. Every call comes on the loop's
 * thread.
 *
 * <p>A test's id is its number among those of the file. A subtest's is its parent's, a slash and
 * more. A scope names a group of tests: the file's is empty, and each group's extends its parent's.
 */
public interface Conductor {
  /** How a test ended. */
  enum Status {
    PASSED,
    FAILED,
    SKIPPED
  }

  /** A test, with the titles of the groups and tests that it is in. The line is 0 if unknown. */
  record Test(String id, String title, List<String> parents, String scope, int line) {}

  /** An error, and the innermost line of the project's that it passed through. */
  record Failure(String message, @Nullable String file, int line) {}

  /**
   * What a runtime is for: to run a file, or with none to find the test files at some paths.
   *
   * @param runsEarlierFiles whether the tests of the files before this one run first
   */
  record Brief(
      @Nullable String runner,
      List<String> paths,
      @Nullable String file,
      String settings,
      boolean runsEarlierFiles) {}

  /** Test files that one runner runs alike. Only its driver reads the settings. */
  record Group(
      String runner, List<String> files, List<String> flags, List<String> env, String settings) {}

  Brief brief();

  default void planned(Group group) {}

  /** The test files cannot be found, for a reason that is the user's to mend. */
  default void refused(String message) {}

  /** The driver is idle. {@code start} begins the next pass. */
  default void awaitPass(Runnable start) {}

  /** Returns whether this pass is to say which tests the file has. */
  default boolean describes() {
    return false;
  }

  default boolean wants(int test) {
    return false;
  }

  default void declared(Test test) {}

  /** A group's first hooks are about to run. */
  default void entered(String scope) {}

  /** A test's first hook is about to run. */
  default void began(String id) {}

  /** A test's last hook has ended, or it will not run. */
  default void ended(String id, Status status, @Nullable Failure failure) {}

  /** Something failed that is no test's, and that fails the runner's own command. */
  default void troubled(Failure failure) {}

  /** The code asked for something that Gyre does not have. */
  default void lacks(String what) {}

  /** No test is left to run, unless one is yet to be declared. */
  default void finished() {}

  /** Returns the code that the runtimes of the search have compiled. Any thread may use it. */
  Map<String, String> compiled();
}
