package dev.gyre.node.embed.calls;

import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.StoppedException;
import java.lang.System.Logger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A pool's runtimes: it starts them, and replaces each that retires. Any thread may use it. */
public final class Crew {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
  private static final String CLOSED = "its pool was closed";
  private static final Executor APART = body -> Threads.create("gyre-pool", body).start();

  private final int size;
  private final Dispatch dispatch;
  private final Supplier<Runner> start;
  private final Consumer<Runner> prepare;
  private final List<Runner> serving = new ArrayList<>();

  /** These include the ones that are being prepared, and that are finishing their last calls. */
  private final Set<Runner> alive = new HashSet<>();

  private final Set<CompletableFuture<?>> starts = new HashSet<>();
  private CompletableFuture<?> lastReload = CompletableFuture.completedFuture(true);

  /** A runtime that began in an earlier one may have the modules of before a reload. */
  private int generation;

  private long restarts;
  private boolean isFailing;
  private boolean isClosed;

  /**
   * Makes a crew that has nobody until its first {@link #renew}.
   *
   * @param prepare readies a runtime for calls, or throws
   */
  public Crew(int size, Dispatch dispatch, Supplier<Runner> start, Consumer<Runner> prepare) {
    this.size = size;
    this.dispatch = dispatch;
    this.start = start;
    this.prepare = prepare;
  }

  /**
   * Starts a whole new crew, which takes over only if all of it is ready.
   *
   * @param also a further step of preparing each
   */
  public synchronized CompletableFuture<Void> renew(Consumer<Runner> also) {
    CompletableFuture<Void> renewed =
        lastReload.handle((done, failure) -> also).thenComposeAsync(this::recruitAll, APART);
    lastReload = renewed;
    return renewed.copy();
  }

  private CompletableFuture<Void> recruitAll(Consumer<Runner> also) {
    List<CompletableFuture<Runner>> recruits =
        Stream.generate(() -> recruit(prepare.andThen(also))).limit(size).toList();
    return CompletableFuture.allOf(recruits.toArray(CompletableFuture[]::new))
        .whenComplete(
            (all, failure) -> {
              List<Runner> ready =
                  recruits.stream()
                      .filter(each -> !each.isCompletedExceptionally())
                      .map(CompletableFuture::join)
                      .toList();
              if (failure == null) {
                takeOver(ready);
              } else {
                ready.forEach(runner -> runner.stop("another of its pool could not start"));
              }
            });
  }

  private void takeOver(List<Runner> fresh) {
    List<Runner> old;
    synchronized (this) {
      old = List.copyOf(serving);
      serving.clear();
      serving.addAll(fresh);
      generation++;
      isFailing = false;
    }
    old.forEach(runner -> runner.retire("its pool was reloaded"));
    fresh.forEach(this::employ);
  }

  private void employ(Runner runner) {
    dispatch.add(runner);
    var unused = runner.retired().thenRun(() -> lose(runner));
  }

  private CompletableFuture<Runner> recruit(Consumer<Runner> steps) {
    CompletableFuture<Runner> started;
    synchronized (this) {
      if (isClosed) {
        return CompletableFuture.failedFuture(new StoppedException(CLOSED, null));
      }
      starts.removeIf(CompletableFuture::isDone);
      started = CompletableFuture.supplyAsync(() -> enrol(start.get()), APART);
      starts.add(started);
    }
    return started.thenApplyAsync(
        runner -> {
          try {
            steps.accept(runner);
            return runner;
          } catch (RuntimeException unready) {
            runner.stop("it could not be prepared");
            throw unready;
          }
        },
        APART);
  }

  private synchronized Runner enrol(Runner runner) {
    alive.removeIf(each -> each.ended().isDone());
    alive.add(runner);
    return runner;
  }

  private synchronized void lose(Runner runner) {
    if (serving.remove(runner) && !isClosed) {
      restarts++;
      replace(generation, FIRST_PAUSE);
    }
  }

  private synchronized void replace(int wantedIn, Duration pause) {
    if (wantedIn != generation) {
      return;
    }
    var unused =
        recruit(prepare)
            .whenComplete(
                (runner, failure) -> {
                  if (failure != null) {
                    retry(wantedIn, pause, failure);
                  } else if (admit(runner, wantedIn)) {
                    employ(runner);
                  } else {
                    runner.stop("its pool was reloaded");
                  }
                });
  }

  private synchronized boolean admit(Runner runner, int wantedIn) {
    isFailing = false;
    return wantedIn == generation && serving.add(runner);
  }

  private synchronized void retry(int wantedIn, Duration pause, Throwable failure) {
    if (!isClosed) {
      isFailing = true;
      System.getLogger("dev.gyre")
          .log(Logger.Level.WARNING, "A pool could not start a runtime. It will retry.", failure);
      Duration next = pause.compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : pause;
      var unused = Threads.after(pause, () -> replace(wantedIn, next));
    }
  }

  /** Returns the runtimes that take calls. */
  public synchronized List<Runner> serving() {
    return List.copyOf(serving);
  }

  public synchronized boolean has(Runner runner) {
    return alive.contains(runner);
  }

  public synchronized long restarts() {
    return restarts;
  }

  /** Returns whether a call has a runtime to go to, or should soon. */
  public synchronized boolean canServe() {
    return !isClosed && (!serving.isEmpty() || !isFailing);
  }

  /** Stops every runtime, and waits for its end. */
  public void close() {
    List<CompletableFuture<?>> starting;
    synchronized (this) {
      isClosed = true;
      starting = List.copyOf(starts);
    }
    everyone().forEach(runner -> runner.stop(CLOSED));
    starting.forEach(each -> each.handle((runner, failure) -> true).join());
    everyone().forEach(runner -> runner.stop(CLOSED));
    everyone().forEach(Runner::awaitEnd);
  }

  private synchronized List<Runner> everyone() {
    return List.copyOf(alive);
  }
}
