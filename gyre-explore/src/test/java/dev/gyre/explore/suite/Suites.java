package dev.gyre.explore.suite;

import dev.gyre.explore.suite.report.SuiteHtml;
import dev.gyre.explore.suite.report.Summary;
import dev.gyre.loop.search.Bounds;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The projects in src/test/fixtures/suites. Each test's title begins with its right verdict. */
public final class Suites {
  static final Path FOLDER =
      Path.of(System.getProperty("gyre.root"), "gyre-explore/src/test/fixtures/suites").normalize();
  static final Bounds BOUNDS = Bounds.DEFAULT.withSchedules(12).withThreads(2);

  private static final JsEngine ENGINE = JsEngine.forShortRuns();

  private Suites() {}

  static Project project(Path cwd, String... paths) {
    OutputStream none = OutputStream.nullOutputStream();
    Stdio stdio = new Stdio(InputStream.nullInputStream(), none, none, descriptor -> false);
    Program caller = new Program(new Program.Tests(), List.of(), Map.of(), cwd, "gyre", stdio);
    return new Project(ENGINE, caller, List.of(paths));
  }

  static SuiteSearch search(Project project, Predicate<String> grep, int shard, int shards) {
    // The limit on schedules ends it, however slow the machine is.
    return new SuiteSearch(
        project, new SuiteSearch.Options(null, grep, shard, shards, Duration.ofHours(1), BOUNDS));
  }

  static List<Verdict> verdicts(Path cwd, String... paths) {
    return search(project(cwd, paths), title -> true, 1, 1).run(progress -> {});
  }

  /** Writes the page of lib/race.js. */
  public static void writePage(OutputStream out) throws IOException {
    SuiteSearch search = search(project(FOLDER, "lib/race.js"), title -> true, 1, 1);
    SuiteHtml.write(new Summary(search.run(progress -> {}), BOUNDS, Duration.ZERO), search, out);
  }

  static void write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
