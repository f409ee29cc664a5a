package dev.gyre.explore.suite;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.Remark;
import dev.gyre.explore.suite.Baseline.Row;
import dev.gyre.explore.suite.Cue.Window;
import dev.gyre.explore.suite.Pass.Result;
import dev.gyre.explore.suite.Verdict.Kind;
import dev.gyre.explore.suite.Verdict.Proof;
import dev.gyre.explore.suite.Verdict.Statement;
import dev.gyre.loop.steering.Mark;
import dev.gyre.node.suite.Conductor.Status;
import dev.gyre.node.suite.Conductor.Test;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the tests of one window, and the verdicts that it bears out. One thread at a
 * time adds to it, and any may ask for a verdict.
 */
final class Case {
  final Window window;
  final List<Row> rows;

  private final Stages stages;
  private final Baseline baseline;
  private final Map<String, Integer> keys;
  private final Map<String, Proof> flaky = new ConcurrentHashMap<>();
  private final Set<String> byChance = ConcurrentHashMap.newKeySet();
  private final Set<String> outOfReach = new CopyOnWriteArraySet<>();
  private volatile long schedules = 1;
  private volatile boolean hasEnded;
  private volatile boolean isExhaustive;
  private volatile @Nullable String obstacle;

  /** How many schedules it took to find something that a fresh runtime then did not give. */
  private volatile long unconfirmedAfter;

  Case(Stages stages, Baseline baseline, Map<String, Integer> keys, List<Row> rows) {
    this.stages = stages;
    this.baseline = baseline;
    this.keys = keys;
    this.rows = rows;
    window = requireNonNull(rows.get(0).window());
    for (Row row : rows) {
      if (row.outsider() != null) {
        giveUp(row.outsider());
      }
    }
    if (stretch().isFixed && !stretch().drewRandomNumbers && !fails()) {
      noteEnd(true);
    }
  }

  TestFile file() {
    return baseline.file;
  }

  Stretch stretch() {
    return rows.get(0).stretch();
  }

  boolean isInItsGroup(int test) {
    Test other = baseline.tests.get(Integer.toString(test));
    return window.tests().contains(test)
        || (other != null && other.scope().equals(rows.get(0).test().scope()));
  }

  int firstTest() {
    return Pass.numberOf(rows.get(0).test().id());
  }

  /** Returns whether a further schedule could change a verdict. */
  boolean isOpen() {
    return !hasEnded && obstacle == null && rows.stream().anyMatch(this::isOpen);
  }

  private boolean isOpen(Row row) {
    boolean isExcused = row.fails() && row.lack() != null;
    return row.result().status() != Status.SKIPPED
        && !isExcused
        && !flaky.containsKey(row.test().id());
  }

  int flakyCount() {
    return flaky.size();
  }

  long schedules() {
    return schedules;
  }

  void noteSchedules(long count) {
    schedules = Math.max(1, count);
  }

  void noteOutOfReach(List<Remark> timers) {
    timers.forEach(timer -> outOfReach.add(timer.text()));
  }

  void noteEnd(boolean triedAll) {
    isExhaustive = triedAll;
    hasEnded = true;
  }

  void giveUp(String clause) {
    obstacle = obstacle == null ? clause : obstacle;
  }

  /** Returns whether a pass says nothing of the tests, because it met what cannot be searched. */
  boolean excuses(Pass pass) {
    Stretch seen = pass.stretches.getOrDefault(firstTest(), pass.stretch());
    boolean hasFailed =
        rows.stream()
            .map(row -> pass.results.get(row.test().id()))
            .anyMatch(result -> result != null && result.status() == Status.FAILED);
    if (seen.outsider != null) {
      giveUp("under one schedule " + seen.outsider);
    } else if (hasFailed && seen.lack != null && !seen.lack.equals(stretch().lack)) {
      giveUp("under one schedule it needs more than Gyre has: " + seen.lack);
    }
    return obstacle != null;
  }

  private boolean isNews(Row row, Map<String, Status> statuses) {
    Status other = row.fails() ? Status.PASSED : Status.FAILED;
    return isOpen(row) && statuses.get(row.test().id()) == other;
  }

  /** Returns whether a test that is not yet known to be flaky has ended the other way. */
  boolean isNews(Map<String, Status> statuses) {
    return obstacle == null && rows.stream().anyMatch(row -> isNews(row, statuses));
  }

  /** Has a failure that needs no delay come again from its token. */
  void confirmFirstRun() {
    for (Row row : rows.stream().filter(each -> isOpen(each) && each.fails()).limit(1).toList()) {
      Result again = replay(token(row, row.result(), List.of(), 0)).results.get(row.test().id());
      if (again == null || again.status() != Status.FAILED) {
        giveUp("it failed once, and not again under the same schedule");
      }
    }
  }

  /** Replays the token of some news in a fresh runtime. Returns whether that bore all of it out. */
  boolean confirm(Map<String, Status> statuses, List<Mark> marks, int luck) {
    List<Row> news = rows.stream().filter(row -> isNews(row, statuses)).toList();
    Pass pass = replay(token(news.get(0), news.get(0).result(), marks, luck));
    if (excuses(pass)) {
      return true;
    }
    for (Row row : news) {
      String id = row.test().id();
      Result result = pass.results.get(id);
      if (result == null
          || result.status() != statuses.get(id)
          || !pass.cue.world().missed().isEmpty()) {
        unconfirmedAfter = Math.max(unconfirmedAfter, schedules);
        schedules = 1;
        return false;
      }
      String usual = token(row, row.result(), List.of(), 0).toString();
      String other = token(row, result, marks, luck).toString();
      Statement error =
          Statements.of(stages.project, (row.fails() ? row.result() : result).failure());
      List<Statement> delays = Statements.of(stages.project, pass.delays);
      if (luck != 0) {
        byChance.add(id);
      }
      flaky.put(
          id,
          new Proof(
              error,
              row.fails() ? usual : other,
              row.fails() ? other : usual,
              delays,
              row.fails()));
    }
    return true;
  }

  private Pass replay(TestToken token) {
    // The token is read back, so that what is confirmed is what the user gets.
    return stages.playFresh(
        file(), TestToken.parse(token.toString()).cue(baseline.tests.values(), null));
  }

  private TestToken token(Row row, Result ending, List<Mark> marks, int luck) {
    return new TestToken(
        file().group().runner(),
        file().runsEarlierFiles(),
        stages.origin,
        luck,
        requireNonNull(keys.get(row.test().id())),
        ending.status() == Status.FAILED,
        TestToken.hashOf(ending.failure()),
        TestToken.depthOf(window.scope()),
        keysOf(window.tests()),
        keysOf(window.omitted()),
        marks);
  }

  private List<Integer> keysOf(Set<Integer> tests) {
    return tests.stream().sorted().map(test -> requireNonNull(keys.get(test.toString()))).toList();
  }

  Verdict verdictOn(Row row) {
    String id = row.test().id();
    Proof proof = flaky.get(id);
    String doubt = doubtOf(row);
    if (proof != null) {
      String chance =
          byChance.contains(id) ? "It depends on the random numbers that it draws." : null;
      return verdict(row, Kind.FLAKY, chance, proof);
    } else if (row.result().status() == Status.SKIPPED && row.outsider() == null) {
      return verdict(row, Kind.SKIPPED, null, null);
    } else if (doubt != null) {
      return verdict(row, Kind.UNSEARCHED, Statements.sentence(doubt), null);
    } else if (!row.fails()) {
      return verdict(row, Kind.STEADY, null, null);
    }
    Statement error = Statements.of(stages.project, row.result().failure());
    String token = token(row, row.result(), List.of(), 0).toString();
    String caveat =
        row.followsAnOutsider()
            ? "It may depend on an earlier test of this file that is unsearched."
            : null;
    return verdict(row, Kind.FAILING, caveat, new Proof(error, token, null, List.of(), false));
  }

  private @Nullable String doubtOf(Row row) {
    if (obstacle != null) {
      return obstacle;
    } else if (row.fails() && row.lack() != null) {
      return "it fails here, but " + row.lack();
    } else if (!isExhaustive && schedules < unconfirmedAfter) {
      return "it once ended the other way, but not again in a fresh runtime, and the time ran out";
    }
    boolean isTried = hasEnded || schedules > 1 || (row.fails() && stretch().isFixed);
    String first = row.fails() ? "it fails" : "it passes";
    return isTried
        ? null
        : first + " with no delay, and the search ended before it tried another schedule";
  }

  boolean fails() {
    return rows.stream().anyMatch(Row::fails);
  }

  private Verdict verdict(Row row, Kind kind, @Nullable String reason, @Nullable Proof proof) {
    Test test = row.test();
    boolean wasSearched = kind != Kind.SKIPPED && kind != Kind.UNSEARCHED;
    return new Verdict(
        test.title(),
        test.parents(),
        stages.project.shorten(file().path()),
        Math.max(1, test.line()),
        kind,
        wasSearched ? Math.max(schedules, kind == Kind.FLAKY ? 2 : 1) : 0,
        wasSearched && isExhaustive,
        List.copyOf(outOfReach),
        reason,
        proof);
  }
}
