package dev.gyre.explore.suite;

import dev.gyre.explore.suite.Cue.Window;
import dev.gyre.explore.suite.Pass.Result;
import dev.gyre.node.suite.Conductor.Failure;
import dev.gyre.node.suite.Conductor.Status;
import dev.gyre.node.suite.Conductor.Test;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a file's tests end with no delay, in order and in a fresh runtime. If one of them keeps the
 * rest from running, the file is run again without it.
 */
final class Baseline {
  /**
   * One test's first run.
   *
   * @param window null if the test never began
   * @param outsider why no search can steer it
   * @param lack why a failure may not be the test's
   * @param followsAnOutsider whether an earlier test of the file could not be run as it would be
   */
  record Row(
      Test test,
      Result result,
      @Nullable Window window,
      Stretch stretch,
      @Nullable String outsider,
      @Nullable String lack,
      boolean followsAnOutsider) {
    boolean fails() {
      return result.status() == Status.FAILED;
    }
  }

  /** A failure outside any test, and what may excuse it. */
  record Trouble(Failure failure, @Nullable String excuse, Set<Integer> omitted) {}

  final TestFile file;
  final Map<String, Test> tests = new LinkedHashMap<>();
  final Map<String, Row> rows = new LinkedHashMap<>();
  @Nullable Trouble trouble;
  private boolean hasEndedTheProcess;

  private Baseline(Stages stages, TestFile file) {
    this.file = file;
    Set<Integer> omitted = Set.of();
    while (true) {
      Set<Integer> without = omitted;
      Pass pass = stages.playFresh(file, Cue.describing(test -> !without.contains(test)));
      take(pass, without);
      Set<Integer> more = new HashSet<>(without);
      more.addAll(pass.fatal);
      if (pass.fatal.isEmpty()) {
        // After a hook has failed, Mocha leaves out the rest of its group.
        more.add(pass.latest());
      }
      more.remove(-1);
      // A test that ends the process may keep later ones from being declared at all.
      boolean isWhole = rows.keySet().containsAll(tests.keySet()) && !mayHideMore(pass);
      if (isWhole || more.equals(omitted)) {
        return;
      }
      omitted = Set.copyOf(more);
    }
  }

  private boolean mayHideMore(Pass pass) {
    return !pass.fatal.isEmpty() && file.group().runner().equals("node");
  }

  /** Mocha runs all files in one process, so one that fails alone is tried after the others. */
  static Baseline of(Stages stages, TestFile file) {
    Baseline alone = new Baseline(stages, file);
    if (alone.failures() == 0 || !file.mayNeedOtherFiles() || alone.hasEndedTheProcess) {
      return alone;
    }
    Baseline later = new Baseline(stages, file.afterEarlierFiles());
    boolean isWhole = later.rows.size() >= alone.rows.size() && !later.hasEndedTheProcess;
    return isWhole && later.failures() < alone.failures() ? later : alone;
  }

  private long failures() {
    long failed =
        rows.values().stream().filter(row -> row.fails() && row.outsider() == null).count();
    return trouble == null ? failed : rows.isEmpty() ? Long.MAX_VALUE : failed + 1;
  }

  private static Window windowOf(Stretch stretch, Set<Integer> omitted) {
    int last = Collections.max(stretch.tests);
    Set<Integer> earlier = omitted.stream().filter(test -> test < last).collect(Collectors.toSet());
    return new Window(Set.copyOf(stretch.tests), stretch.scope, earlier);
  }

  private void take(Pass pass, Set<Integer> omitted) {
    hasEndedTheProcess |= !pass.fatal.isEmpty();
    pass.declared.forEach(tests::putIfAbsent);
    boolean followsAnOutsider = rows.values().stream().anyMatch(row -> row.outsider() != null);
    for (Test test : pass.declared.values()) {
      Result result = pass.results.get(test.id());
      if (result == null || rows.containsKey(test.id())) {
        continue;
      }
      Stretch stretch = pass.stretches.get(Pass.numberOf(test.id()));
      Window window = stretch == null ? null : windowOf(stretch, omitted);
      stretch = stretch == null ? pass.loose : stretch;
      String outsider = pass.outsiderOf(test);
      String lack = stretch.lack != null ? stretch.lack : pass.loose.lack;
      rows.put(
          test.id(), new Row(test, result, window, stretch, outsider, lack, followsAnOutsider));
      followsAnOutsider |= outsider != null;
    }
    if (trouble == null && !pass.troubles.isEmpty()) {
      List<@Nullable String> excuses = new ArrayList<>();
      excuses.add(pass.outsiderOf(""));
      excuses.add(pass.loose.outsider);
      excuses.add(pass.loose.lack);
      rows.values().forEach(row -> excuses.add(row.outsider()));
      String excuse = excuses.stream().filter(Objects::nonNull).findFirst().orElse(null);
      trouble = new Trouble(pass.troubles.get(0), excuse, omitted);
    }
  }
}
