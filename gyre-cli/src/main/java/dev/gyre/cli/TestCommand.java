package dev.gyre.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.explore.suite.Project;
import dev.gyre.explore.suite.SuiteSearch;
import dev.gyre.explore.suite.TestReplay;
import dev.gyre.explore.suite.Verdict;
import dev.gyre.explore.suite.report.SuiteHtml;
import dev.gyre.explore.suite.report.SuiteJson;
import dev.gyre.explore.suite.report.SuiteJunit;
import dev.gyre.explore.suite.report.SuiteText;
import dev.gyre.explore.suite.report.Summary;
import dev.gyre.loop.search.Bounds;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.options.CommandLine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "test",
    description = "Find the flaky tests of a node:test, Mocha, Jest or Vitest suite.",
    sortOptions = false,
    footer = {
      "%nThe tests' writes stay in memory, and they reach no network.",
      "The exit code is 1 if a test is flaky or failing, and 2 if none could be looked for."
    })
final class TestCommand implements Callable<Integer> {
  private static final double MOST_SECONDS = 30 * 86_400;
  private static final int MOST_THREADS = 256;
  private static final int USUAL_SCHEDULES = 1_000;
  private static final int SECONDS_TO_WRITE = 20;

  @Parameters(paramLabel = "PATH", description = "Test files or folders (the project's own).")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--runner",
      paramLabel = "NAME",
      description = "node, mocha, jest or vitest (the project's own).")
  private @Nullable String runner;

  @Option(
      names = "--grep",
      paramLabel = "REGEX",
      description = "Search the tests whose full titles match.")
  private String grep = "";

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Search the I-th of N shares of the files.")
  private String shard = "1/1";

  @Option(
      names = "--replay",
      paramLabel = "TOKEN",
      description = "Run one test of the file under a token's schedule.")
  private @Nullable String replay;

  @Option(names = "--json", description = "Print JSON in place of the text.")
  private boolean json;

  @Option(names = "--junit", paramLabel = "OUT", description = "Write JUnit's XML.")
  private @Nullable Path junit;

  @Option(
      names = "--html",
      paramLabel = "OUT",
      description = "Write a page with passing and failing runs side by side.")
  private @Nullable Path html;

  @Option(
      names = "--max-seconds",
      paramLabel = "N",
      description = "Search for N seconds in all (30, and more for a large suite).")
  private @Nullable Double seconds;

  @Option(
      names = "--max-schedules",
      paramLabel = "N",
      description = "Try N schedules of a test at most (1,000, unless seconds are given).")
  private @Nullable Long schedules;

  @Option(
      names = "--max-io",
      paramLabel = "MS|unlimited",
      converter = ExploreCommand.MaxIo.class,
      description = "Let one schedule add MS of delay in all (600).")
  private Duration io = Bounds.DEFAULT.io();

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Search N tests at once (one for each core).")
  private int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());

  private volatile boolean isInterrupted;

  @Override
  public Integer call() {
    SuiteSearch.Options options = options();
    Program caller = Terminal.program(new CommandLine(List.of(), List.of("test")));
    boolean colour = TraceCommand.wantsColour(caller.env());
    try {
      Project project = new Project(JsEngine.forShortRuns(), caller, paths);
      if (replay == null) {
        return search(new SuiteSearch(project, options), options, caller, colour);
      }
      TestReplay replayed = TestReplay.of(project, replay);
      print(SuiteText.of(replayed, colour));
      return replayed.error() == null ? 0 : 1;
    } catch (Project.Refusal refusal) {
      Terminal.error(String.valueOf(refusal.getMessage()));
      return UsageException.EXIT_CODE;
    }
  }

  private SuiteSearch.Options options() {
    Matcher share = Pattern.compile("([1-9]\\d{0,8})/([1-9]\\d{0,8})").matcher(shard);
    if (runner != null && !Project.RUNNERS.contains(runner)) {
      throw new UsageException("--runner must be node, mocha, jest or vitest.");
    } else if (!share.matches()
        || Integer.parseInt(share.group(1)) > Integer.parseInt(share.group(2))) {
      throw new UsageException("--shard must be such as 2/4, from 1/N to N/N.");
    } else if (seconds != null && !(seconds > 0 && seconds <= MOST_SECONDS)) {
      throw new UsageException("A time limit must be more than 0 seconds, and 30 days at most.");
    } else if (schedules != null && schedules < 2) {
      throw new UsageException("--max-schedules must be 2 or more.");
    } else if (threads < 1 || threads > MOST_THREADS) {
      throw new UsageException("--threads must be from 1 to " + MOST_THREADS + ".");
    } else if (replay != null && (paths.size() != 1 || json || junit != null || html != null)) {
      throw new UsageException(
          "A replay takes one file, and writes only text: gyre test --replay TOKEN FILE");
    }
    for (Path out : new Path[] {junit, html}) {
      if (out != null) {
        Outputs.checkWritable(out, null);
        paths.forEach(path -> Outputs.checkWritable(out, path));
      }
    }
    long most = schedules != null ? schedules : seconds != null ? Long.MAX_VALUE : USUAL_SCHEDULES;
    return new SuiteSearch.Options(
        runner,
        titles(),
        Integer.parseInt(share.group(1)),
        Integer.parseInt(share.group(2)),
        seconds == null ? null : Duration.ofNanos((long) Math.ceil(seconds * 1e9)),
        Bounds.DEFAULT.withIo(io).withSchedules(most).withThreads(threads));
  }

  private Predicate<String> titles() {
    try {
      return Pattern.compile(grep).asPredicate();
    } catch (PatternSyntaxException bad) {
      throw new UsageException("--grep is no regular expression: " + bad.getDescription());
    }
  }

  private int search(
      SuiteSearch search, SuiteSearch.Options options, Program caller, boolean colour) {
    CompletableFuture<Boolean> written = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> keepVerdictsSoFar(search, written)));
    try {
      List<Verdict> verdicts;
      try (ProgressLine progress = new ProgressLine(caller.env())) {
        verdicts = search.run(progress::show);
      }
      Summary summary = new Summary(verdicts, options.bounds(), search.elapsed());
      if (verdicts.isEmpty() && options.shards() == 1 && !isInterrupted) {
        Terminal.error(
            grep.isEmpty() ? "The test files have no tests." : "No test matches --grep.");
        return UsageException.EXIT_CODE;
      }
      if (json) {
        Outputs.toStandardOutput(out -> SuiteJson.write(summary, out));
      } else {
        print(SuiteText.of(summary, colour));
      }
      if (junit != null) {
        Outputs.toFile(junit, out -> SuiteJunit.write(verdicts, out));
      }
      if (html != null) {
        Outputs.toFile(html, out -> SuiteHtml.write(summary, isInterrupted ? null : search, out));
      }
      return isInterrupted ? 130 : verdicts.stream().anyMatch(Verdict::isBad) ? 1 : 0;
    } finally {
      written.complete(true);
    }
  }

  /** Ctrl-C stops the search, not the command. */
  private void keepVerdictsSoFar(SuiteSearch search, CompletableFuture<Boolean> written) {
    isInterrupted = true;
    search.stop();
    written.completeOnTimeout(false, SECONDS_TO_WRITE, TimeUnit.SECONDS).join();
  }

  private static void print(String text) {
    Outputs.toStandardOutput(out -> out.write(text.getBytes(UTF_8)));
  }
}
