package dev.gyre.explore.suite;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.suite.Baseline.Row;
import dev.gyre.explore.suite.Baseline.Trouble;
import dev.gyre.explore.suite.Verdict.Kind;
import dev.gyre.explore.suite.Verdict.Proof;
import dev.gyre.explore.suite.Verdict.Statement;
import dev.gyre.node.suite.Conductor.Status;
import dev.gyre.node.suite.Conductor.Test;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import dev.gyre.trace.record.Recorder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The cases of one file, and the verdicts on its tests and on the file itself. */
final class FileCases {
  /** A page of many traces has little room for each. */
  private static final Limits TRACED = new Limits(20_000, Limits.DEFAULT.statements(), 1, 60);

  private final Stages stages;
  private final Baseline baseline;
  private final Map<String, Integer> keys;
  private final List<Test> wanted;
  private final Map<Stretch, Case> cases = new LinkedHashMap<>();

  /** {@code grep} is given a test's title after those of its parents, with spaces between. */
  FileCases(Stages stages, Baseline baseline, Predicate<String> grep) {
    this.stages = stages;
    this.baseline = baseline;
    keys = TestToken.keysOf(baseline.tests.values());
    wanted =
        baseline.tests.values().stream()
            .filter(
                test -> grep.test((String.join(" ", test.parents()) + " " + test.title()).strip()))
            // A subtest is declared only as its parent runs, after that one's siblings.
            .sorted(Comparator.comparingInt(test -> Pass.numberOf(test.id())))
            .toList();
    Map<Stretch, List<Row>> rows =
        wanted.stream()
            .map(test -> baseline.rows.get(test.id()))
            .filter(row -> row != null && row.window() != null)
            .collect(Collectors.groupingBy(Row::stretch, LinkedHashMap::new, Collectors.toList()));
    rows.forEach((stretch, own) -> cases.put(stretch, new Case(stages, baseline, keys, own)));
  }

  List<Case> cases() {
    return List.copyOf(cases.values());
  }

  Trace trace(Stages fresh, TestToken token) {
    Recorder recorder = new Recorder(TRACED).windowed();
    fresh.playFresh(baseline.file, token.cue(baseline.tests.values(), recorder));
    Trace ran = recorder.finish(0);
    List<Trace.Source> sources = ran.sources().stream().map(this::asWritten).toList();
    String entry = fresh.project.root.relativize(baseline.file.path()).toString();
    return new Trace(entry, true, sources, ran.events(), ran.summary(), ran.loops(), ran.dropped());
  }

  /** What ran may have been compiled, with its lines left where they were. */
  private Trace.Source asWritten(Trace.Source ran) {
    String text = Statements.textOf(stages.project, ran.name());
    return text.isEmpty() ? ran : new Trace.Source(ran.name(), text);
  }

  List<Verdict> verdicts() {
    List<Verdict> verdicts = new ArrayList<>();
    String file = stages.project.shorten(baseline.file.path());
    for (Test test : wanted) {
      Row row = baseline.rows.get(test.id());
      if (row != null && row.window() != null) {
        verdicts.add(requireNonNull(cases.get(row.stretch())).verdictOn(row));
        continue;
      }
      boolean isSkipped = row != null && row.result().status() == Status.SKIPPED;
      String outsider = row == null ? null : row.outsider();
      String reason =
          isSkipped
              ? null
              : Statements.sentence(outsider != null ? outsider : "its runner did not come to it");
      Kind kind = isSkipped ? Kind.SKIPPED : Kind.UNSEARCHED;
      verdicts.add(
          new Verdict(
              test.title(),
              test.parents(),
              file,
              Math.max(1, test.line()),
              kind,
              0,
              false,
              List.of(),
              reason,
              null));
    }
    if (baseline.trouble != null && (!wanted.isEmpty() || baseline.tests.isEmpty())) {
      verdicts.add(verdictOn(baseline.trouble, file));
    }
    return verdicts;
  }

  private Verdict verdictOn(Trouble trouble, String file) {
    Statement error = Statements.of(stages.project, trouble.failure());
    String what =
        baseline.tests.isEmpty() ? "the file does not load" : "the file fails outside its tests";
    if (trouble.excuse() != null) {
      String first = error.text().lines().findFirst().orElse("");
      return onFile(
          file,
          Kind.UNSEARCHED,
          Statements.sentence(what + " (" + first + "), but " + trouble.excuse()),
          null);
    }
    TestFile own = baseline.file;
    List<Integer> omitted =
        trouble.omitted().stream().map(test -> requireNonNull(keys.get(test.toString()))).toList();
    TestToken token =
        new TestToken(
            own.group().runner(),
            own.runsEarlierFiles(),
            stages.origin,
            0,
            0,
            true,
            0,
            -1,
            List.of(0),
            omitted,
            List.of());
    return onFile(
        file,
        Kind.FAILING,
        Statements.sentence(what),
        new Proof(error, token.toString(), null, List.of(), false));
  }

  static Verdict onFile(String file, Kind kind, String reason, @Nullable Proof proof) {
    return new Verdict(
        file, List.of(), file, 1, kind, proof == null ? 0 : 1, false, List.of(), reason, proof);
  }
}
