package dev.gyre.loop.steering;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.failure.Failures;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report;
import dev.gyre.loop.search.Report.End;
import dev.gyre.loop.steering.Frontier.Node;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program under many schedules, and gathers the distinct outcomes.
 *
 * <p>Each run meets points at which it could have departed from the default. Each point after its
 * last departure gives a new schedule, so every schedule is reached exactly once, and the search is
 * exhaustive when none is left. The cheapest go first. In a large search every other run is random.
 */
public final class Search<O> {
  private static final int SYSTEMATIC_FIRST = 40;

  /** With fewer schedules waiting, the search is likely to reach them all. */
  private static final int LARGE_FROM = 60;

  /** A search gives up once so many of its runs, and most of them, were abandoned. */
  private static final int FUTILE_FROM = 6;

  /** So many of the first schedules, and as many outcomes, are tried at the other paces. */
  private static final int SAMPLES = 8;

  private final Set<Sample> samples = ConcurrentHashMap.newKeySet();
  private final Set<String> doubts = new ConcurrentSkipListSet<>();
  private final Subject<O> subject;
  private final Bounds bounds;
  private final Frontier frontier = new Frontier();
  private final Findings<O> findings;
  private final long started = System.nanoTime();
  private long operations;
  private long schedules;
  private long abandoned;
  private int running;
  private boolean broken;
  private volatile boolean tooLong;
  private volatile Duration sliceEnds = Duration.ZERO;
  private volatile boolean isStopped;
  private @Nullable End end;

  public Search(Subject<O> subject, Bounds bounds) {
    this.subject = subject;
    this.bounds = bounds;
    this.findings = new Findings<>(subject, bounds, this::hasTimeToShrink);
  }

  /** Searches until a bound is reached. */
  public Report<O> run() {
    return run(bounds.time());
  }

  /**
   * Searches for so long, and returns all that it has found. After {@link End#TIME} it can be
   * called again, to go on. A new outcome is shrunk for as long as the bounds give, if that is
   * longer.
   */
  public Report<O> run(Duration slice) {
    sliceEnds = elapsed().plus(slice);
    isStopped = false;
    if (schedules() == 0) {
      ScheduledWorld first = runNode(Node.ROOT);
      synchronized (this) {
        schedules = 1;
        operations = first.choices.open.stream().filter(p -> p.choice() == Choice.HOLD).count();
      }
    }
    synchronized (this) {
      end = null;
    }
    List<CompletableFuture<Void>> helpers =
        IntStream.range(1, bounds.threads())
            .mapToObj(
                i ->
                    CompletableFuture.runAsync(
                        this::work, body -> new Thread(body, "gyre-search").start()))
            .toList();
    try {
      work();
    } finally {
      helpers.forEach(Search::join);
    }
    End why = end();
    why = why == End.EXHAUSTIVE ? tryOtherPaces() : why;
    return new Report<>(
            findings.simplestFirst(), schedules(), why, findings.isRepeatable(), List.of())
        .lacking(findings.untried())
        .lacking(List.copyOf(doubts));
  }

  /** Ends the search under way, as if its time were up. Any thread may call this. */
  public void stop() {
    isStopped = true;
  }

  private synchronized End end() {
    return end == null ? End.EXHAUSTIVE : end;
  }

  private End tryOtherPaces() {
    findings.samples().stream().limit(SAMPLES).forEach(samples::add);
    for (Sample sample : List.copyOf(samples)) {
      for (Chooser chooser : sample.atOtherPaces()) {
        if (!hasTime()) {
          return End.TIME;
        }
        if (!finishes(new ScheduledWorld(chooser, bounds))) {
          return End.TIME;
        }
      }
    }
    return !findings.isRepeatable() ? End.NOT_REPEATABLE : tooLong ? End.LENGTH : End.EXHAUSTIVE;
  }

  private static void join(CompletableFuture<Void> helper) {
    try {
      helper.join();
    } catch (CompletionException failed) {
      throw Failures.unchecked(requireNonNull(failed.getCause()));
    }
  }

  /** Returns how many schedules have been tried so far. Any thread may call this. */
  public synchronized long schedules() {
    return schedules;
  }

  /** Returns how many outcomes have been found so far. Any thread may call this. */
  public int outcomes() {
    return findings.size();
  }

  private void work() {
    for (Runnable next = take(); next != null; next = take()) {
      boolean completed = false;
      try {
        next.run();
        completed = true;
      } finally {
        finished(completed);
      }
    }
  }

  private synchronized @Nullable Runnable take() {
    awaitSchedulesOrTheEnd();
    end = end != null ? end : reasonToEnd();
    if (end != null || broken) {
      return null;
    }
    running++;
    long number = ++schedules;
    boolean isLarge = number > SYSTEMATIC_FIRST && frontier.size() >= LARGE_FROM;
    Node node = isLarge && number % 2 == 0 ? null : frontier.poll();
    long operationsInARun = operations;
    return node == null
        ? () ->
            finishes(
                new ScheduledWorld(
                    new RandomChooser(Names.mix(bounds.seed(), number), operationsInARun), bounds))
        : () -> runNode(node);
  }

  private @Nullable End reasonToEnd() {
    if (!findings.isRepeatable()) {
      return End.NOT_REPEATABLE;
    } else if (frontier.isEmpty() && !tooLong) {
      return frontier.hasDropped() ? End.MEMORY : End.EXHAUSTIVE;
    } else if (bounds.stopsAtFailure() && findings.hasFailure()) {
      return End.FIRST_FAILURE;
    } else if (findings.size() > Findings.MOST) {
      return End.OUTCOMES;
    } else if (schedules >= bounds.schedules()) {
      return End.SCHEDULES;
    }
    boolean isFutile = abandoned >= FUTILE_FROM && abandoned > schedules * 3 / 5;
    return !hasTime() ? End.TIME : frontier.isEmpty() || isFutile ? End.LENGTH : null;
  }

  private synchronized void awaitSchedulesOrTheEnd() {
    try {
      while (frontier.isEmpty() && running > 0) {
        wait();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      broken = true;
      throw new CancellationException("The search was interrupted.");
    }
  }

  private synchronized void finished(boolean completed) {
    running--;
    broken |= !completed;
    notifyAll();
  }

  private ScheduledWorld runNode(Node node) {
    List<Long> claimed = new ArrayList<>();
    ScheduledWorld world = new ScheduledWorld(frontier.chooserFor(node, claimed), bounds);
    if (!finishes(world)) {
      frontier.putBack(node, claimed);
      return world;
    }
    frontier.addChildren(node, world.choices.open);
    if (world.wasTooLong()) {
      tooLong = true;
    }
    return world;
  }

  /** Runs a schedule, and returns false if the search's time ran out in the middle. */
  private boolean finishes(ScheduledWorld world) {
    try {
      O outcome = subject.run(world);
      if (schedules() <= SAMPLES && !subject.wasCutOff(outcome)) {
        samples.add(Sample.of(world));
      }
      findings.add(outcome, world);
    } catch (ScheduledWorld.Repeats repeats) {
      // The run that was there first covers the rest.
    } catch (Abandoned unfinished) {
      if (!hasTime()) {
        return false;
      }
      noteAbandoned();
    }
    frontier.learn(world.pool.contention);
    doubts.addAll(world.doubts());
    return true;
  }

  private synchronized void noteAbandoned() {
    abandoned++;
    tooLong = true;
  }

  /** Returns whether the search under way may go on. Any thread may call this. */
  public boolean hasTime() {
    return !isStopped && elapsed().compareTo(sliceEnds) < 0;
  }

  private boolean hasTimeToShrink() {
    return hasTime() || (!isStopped && elapsed().compareTo(bounds.time()) < 0);
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }
}
