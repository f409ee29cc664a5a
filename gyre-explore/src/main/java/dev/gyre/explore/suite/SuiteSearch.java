package dev.gyre.explore.suite;

import static dev.gyre.explore.compare.Wording.count;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.gyre.explore.suite.Verdict.Kind;
import dev.gyre.loop.failure.Failures;
import dev.gyre.loop.search.Bounds;
import dev.gyre.node.budget.Threads;
import dev.gyre.trace.Trace;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches the tests of a project on several threads, and shares the time among them. */
public final class SuiteSearch {
  /** The default budget, unless that leaves too little for each test that has schedules. */
  private static final Duration USUAL_TIME = Duration.ofSeconds(30);

  private static final Duration LEAST_TIME_FOR_ALL = Duration.ofSeconds(15);
  private static final Duration LEAST_TIME_FOR_A_TEST = Duration.ofMillis(250);
  private static final long MILLIS_BETWEEN_NEWS = 200;
  private static final long CALLBACKS_OF_A_LONG_TEST = 5_000;
  private static final int FEWEST_SCHEDULES = 8;
  private static final int FEWEST_IF_IT_FAILS = 24;
  private static final Duration SHORTEST_SLICE = Duration.ofMillis(50);

  /** How long past its time a search may go on, to confirm what it has found. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  /**
   * What to search, and how far.
   *
   * @param runner null for the project's own
   * @param shard which of {@code shards}, from 1
   * @param time for all of it; null for the default
   * @param bounds of each test's search, but for the time; and the number of threads for all
   */
  public record Options(
      @Nullable String runner,
      Predicate<String> grep,
      int shard,
      int shards,
      @Nullable Duration time,
      Bounds bounds) {}

  private final long started = System.nanoTime();
  private final Project project;
  private final Options options;
  private final Stages stages;
  private final Map<TestFile, FileCases> cases = new ConcurrentHashMap<>();
  private final List<TestSearch> waiting = new ArrayList<>();
  private final Set<TestSearch> running = new HashSet<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private volatile List<TestFile> files = List.of();
  private Duration budget;

  public SuiteSearch(Project project, Options options) {
    this.project = project;
    this.options = options;
    budget = options.time() == null ? USUAL_TIME : options.time();
    // The files that the tests read were written before now, as on Node.
    Instant origin = Instant.now().truncatedTo(ChronoUnit.MINUTES).plus(Duration.ofMinutes(1));
    stages = new Stages(project, origin, options.bounds().io(), 2 * options.bounds().threads() + 2);
  }

  /**
   * Searches, and returns the verdicts by file and test. Call it once.
   *
   * @param progress hears in a few words how far it has come, several times a second
   * @throws Project.Refusal if there are no tests, or they cannot be run at all
   */
  public List<Verdict> run(Consumer<String> progress) {
    Future<?> telling = Threads.every(MILLIS_BETWEEN_NEWS, () -> progress.accept(progress()));
    try (stages) {
      CompletableFuture<Void> work = CompletableFuture.runAsync(this::work, SuiteSearch::onAThread);
      if (options.time() != null) {
        stopAt(options.time());
      }
      CompletableFuture.anyOf(work, stopped).join();
      return verdicts();
    } catch (CompletionException failed) {
      throw Failures.unchecked(requireNonNull(failed.getCause()));
    } finally {
      telling.cancel(false);
    }
  }

  /** Has {@link #run} return with the verdicts so far. Any thread may call this. */
  public void stop() {
    stopped.complete(null);
  }

  @SuppressWarnings("NullAway") // A future of Void completes with null.
  private void stopAt(Duration time) {
    Duration grace = time.compareTo(GRACE) < 0 ? time : GRACE;
    var unused =
        stopped.completeOnTimeout(
            null, time.plus(grace).minus(elapsed()).toMillis(), TimeUnit.MILLISECONDS);
  }

  private static void onAThread(Runnable body) {
    new Thread(body, "gyre-search").start();
  }

  private void work() {
    List<TestFile> all = project.plan(options.runner());
    if (all.isEmpty()) {
      throw new Project.Refusal("No test files were found in " + project.root + ".");
    }
    files =
        IntStream.range(0, all.size())
            .filter(at -> at % options.shards() == options.shard() - 1)
            .mapToObj(all::get)
            .toList();
    var left = new ConcurrentLinkedQueue<>(files);
    onEachThread(
        () -> {
          for (TestFile file = left.poll(); file != null && hasTimeToBegin(); file = left.poll()) {
            cases.put(file, new FileCases(stages, Baseline.of(stages, file), options.grep()));
          }
        });
    Bounds each =
        options.bounds().withThreads(1).withTime(Duration.ofDays(1)).withCallbacks(Long.MAX_VALUE);
    allCases()
        .filter(Case::isOpen)
        .forEach(open -> waiting.add(new TestSearch(stages, open, each)));
    if (options.time() == null) {
      Duration least = LEAST_TIME_FOR_A_TEST.multipliedBy(waiting.size()).plus(LEAST_TIME_FOR_ALL);
      budget = Stream.of(budget, elapsed().plus(least)).max(Duration::compareTo).orElseThrow();
    }
    onEachThread(this::search);
  }

  /** By default every test runs once, however long that takes. */
  private boolean hasTimeToBegin() {
    return options.time() == null || elapsed().compareTo(options.time()) < 0;
  }

  private void onEachThread(Runnable body) {
    CompletableFuture<?>[] threads = new CompletableFuture<?>[options.bounds().threads()];
    for (int i = 0; i < threads.length; i++) {
      threads[i] = CompletableFuture.runAsync(body, SuiteSearch::onAThread);
    }
    CompletableFuture.allOf(threads).join();
  }

  private record Turn(TestSearch search, Duration slice, int least) {}

  private void search() {
    for (Turn turn = nextTurn(); turn != null; turn = nextTurn()) {
      boolean isOpen = turn.search().advance(turn.slice(), turn.least());
      synchronized (this) {
        running.remove(turn.search());
        if (isOpen) {
          waiting.add(turn.search());
        }
      }
    }
  }

  /**
   * No test has a second turn before all have had their first, which takes half of the time. A
   * thread keeps to a file that is loaded, and away from those that others are at.
   */
  private synchronized @Nullable Turn nextTurn() {
    Duration left = budget.minus(elapsed());
    if (waiting.isEmpty()) {
      return null;
    }
    int turns = waiting.stream().mapToInt(each -> each.turns).min().orElseThrow();
    boolean isOwed = turns == 0 && options.time() == null;
    if (left.isNegative() && !isOwed) {
      return null;
    }
    List<TestSearch> due = waiting.stream().filter(each -> each.turns == turns).toList();
    TestSearch next =
        due.stream().min(comparing(each -> costOfStarting(each.evidence))).orElseThrow();
    int shares = due.size() + running.size() + (turns == 0 ? waiting.size() + running.size() : 0);
    Duration slice =
        left.multipliedBy(Math.min(shares, options.bounds().threads())).dividedBy(shares);
    waiting.remove(next);
    running.add(next);
    int least = !isOwed ? 0 : next.evidence.fails() ? FEWEST_IF_IT_FAILS : FEWEST_SCHEDULES;
    return new Turn(next, slice.compareTo(SHORTEST_SLICE) < 0 ? SHORTEST_SLICE : slice, least);
  }

  private int costOfStarting(Case next) {
    TestFile file = next.file();
    boolean isTaken = running.stream().anyMatch(each -> each.evidence.file().equals(file));
    // A slice cannot end in the middle of a pass, so a long test could leave no time for the rest.
    int length = next.stretch().callbacks > CALLBACKS_OF_A_LONG_TEST ? 4 : 0;
    // Only a search tells a failing test from a flaky one that needs a delay to pass.
    int health = next.fails() ? 0 : 8;
    return health + length + (stages.isLoaded(file) ? 0 : 2) + (isTaken ? 1 : 0);
  }

  private Stream<Case> allCases() {
    return files.stream()
        .map(cases::get)
        .filter(Objects::nonNull)
        .flatMap(each -> each.cases().stream());
  }

  private List<Verdict> verdicts() {
    List<Verdict> verdicts = new ArrayList<>();
    for (TestFile file : files) {
      FileCases known = cases.get(file);
      String reason = "The search ended before it had run this file.";
      verdicts.addAll(
          known != null
              ? known.verdicts()
              : List.of(
                  FileCases.onFile(project.shorten(file.path()), Kind.UNSEARCHED, reason, null)));
    }
    return verdicts;
  }

  /** Records the runs of a test under some of its tokens, once the search has ended. */
  public List<Trace> trace(Verdict verdict, List<String> tokens) {
    FileCases own =
        cases.entrySet().stream()
            .filter(each -> project.shorten(each.getKey().path()).equals(verdict.file()))
            .findFirst()
            .orElseThrow()
            .getValue();
    try (Stages fresh = new Stages(project, stages.origin, options.bounds().io(), 0)) {
      return tokens.parallelStream()
          .map(token -> own.trace(fresh, TestToken.parse(token)))
          .toList();
    }
  }

  private String progress() {
    List<Case> all = allCases().toList();
    String stage =
        files.isEmpty()
            ? "Finding the tests"
            : cases.size() < files.size()
                ? "Running each test once: " + cases.size() + " of " + count(files.size(), "file")
                : "Searching: %s left, %d flaky, %s"
                    .formatted(
                        count(all.stream().filter(Case::isOpen).count(), "test"),
                        all.stream().mapToLong(Case::flakyCount).sum(),
                        count(all.stream().mapToLong(Case::schedules).sum(), "schedule"));
    return stage + ", " + elapsed().toSeconds() + " s";
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }
}
