package dev.gyre.explore.suite;

import dev.gyre.explore.suite.Pass.Result;
import dev.gyre.explore.suite.Verdict.Statement;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.steering.Mark;
import dev.gyre.node.suite.Conductor.Failure;
import dev.gyre.node.suite.Conductor.Status;
import dev.gyre.node.suite.Conductor.Test;
import dev.gyre.trace.output.Table;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What came of the token of a test.
 *
 * @param error null if the test passed
 * @param surprise why this is not what the token was made for, if it is not
 * @param output what the test printed
 */
public record TestReplay(
    String title,
    String file,
    int line,
    @Nullable Statement error,
    List<Statement> delays,
    @Nullable String surprise,
    String output) {

  /**
   * Replays a token in the one test file that {@code project} was made for.
   *
   * @throws Project.Refusal if the token cannot be followed
   */
  public static TestReplay of(Project project, String text) {
    TestToken token = TestToken.parse(text);
    List<TestFile> files = project.plan(token.runner());
    if (files.size() != 1) {
      throw new Project.Refusal("Name the one file that has the test, after the token.");
    }
    TestFile given = files.get(0);
    TestFile file = token.runsEarlierFiles() ? given.afterEarlierFiles() : given;
    try (Stages stages = new Stages(project, token.origin(), Bounds.DEFAULT.io(), 0)) {
      Pass listing = stages.playFresh(file, Cue.describing(test -> false));
      Collection<Test> tests = listing.declared.values();
      String name = project.shorten(file.path());
      if (token.row() == 0) {
        return ofFile(project, name, stages.playFresh(file, token.cueForFile(tests)));
      }
      Cue cue = token.cue(tests, null);
      if (cue.window() == null || cue.window().tests().size() < token.steered().size()) {
        String why =
            listing.troubles.isEmpty()
                ? ""
                : " It fails with: " + listing.troubles.get(0).message();
        throw new Project.Refusal(name + " has no test of the title that the token is for." + why);
      }
      return judge(project, name, token, stages.playFresh(file, cue));
    }
  }

  private static TestReplay ofFile(Project project, String name, Pass pass) {
    boolean fails = !pass.troubles.isEmpty();
    Statement error = fails ? Statements.of(project, pass.troubles.get(0)) : null;
    String surprise = fails ? null : "The file failed when the token was made, and no longer does.";
    return new TestReplay(name, name, 1, error, List.of(), surprise, pass.output);
  }

  private static TestReplay judge(Project project, String name, TestToken token, Pass pass) {
    Map<String, Integer> keys = TestToken.keysOf(pass.declared.values());
    Test test =
        pass.declared.values().stream()
            .filter(each -> Integer.valueOf(token.row()).equals(keys.get(each.id())))
            .findFirst()
            .orElse(null);
    Result result = test == null ? null : pass.results.get(test.id());
    String outsider = test == null ? null : pass.outsiderOf(test);
    List<Mark> missed = pass.cue.world().missed();
    if (test == null || result == null || result.status() == Status.SKIPPED) {
      throw new Project.Refusal("The token cannot be replayed: its test no longer runs.");
    } else if (outsider != null || !missed.isEmpty()) {
      String why =
          outsider != null ? outsider : missed.get(0).missing() + ", so the code has changed";
      throw new Project.Refusal("The token cannot be replayed: " + why + ". Search again.");
    }
    boolean fails = result.status() == Status.FAILED;
    Failure failure = result.failure();
    if (token.fails() && failure != null && TestToken.hashOf(failure) != token.error()) {
      // Once a race is fixed, a delay that nothing ends may last until the runner's timeout.
      String now = failure.message().lines().findFirst().orElse("");
      throw new Project.Refusal(
          "The token's failure does not come again: under its delays the test now ends in \""
              + Table.printable(now)
              + "\". The code has changed, so search again.");
    }
    String before = token.fails() ? "failed" : "passed";
    String surprise =
        fails == token.fails()
            ? null
            : "It " + before + " under this schedule when the token was made, and no longer does.";
    return new TestReplay(
        Verdict.fullTitle(test.parents(), test.title()),
        name,
        Math.max(1, test.line()),
        fails ? Statements.of(project, result.failure()) : null,
        Statements.of(project, pass.delays),
        surprise,
        pass.output);
  }
}
