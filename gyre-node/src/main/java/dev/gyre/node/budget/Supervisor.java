package dev.gyre.node.budget;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.steering.Witness;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.host.Stdio;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds one runtime to its budget, and is the one way to stop it from outside. It stops it with an
 * {@link Exit}, which JavaScript cannot catch. Only the loop's thread may use it, unless a method
 * says otherwise.
 */
public final class Supervisor {
  /** Posted to wake the loop. It is no callback of the program's, and may run as soon as seen. */
  public record Wake(Runnable action) implements Runnable {
    @Override
    public void run() {
      action.run();
    }
  }

  public static final long LOOK_MILLIS = 50;

  private static final int SMALLEST_WRITE = 100;
  private static final long SUSPECT_FROM_NANOS = 300_000_000;

  /** How long a run goes on at its last step, so that it can be seen which loop it is in. */
  private static final long LINGER_NANOS = 500_000_000;

  private static final Set<Supervisor> YIELDING = ConcurrentHashMap.newKeySet();

  private final EventLoop loop;
  private final World world;
  private final Realm realm;
  private final Thread thread = Thread.currentThread();
  private volatile long started = System.nanoTime();
  private final List<Future<?>> looks = new ArrayList<>();
  private final CompletableFuture<Stop.Reason> verdict = new CompletableFuture<>();
  private final Set<Supervisor> children = ConcurrentHashMap.newKeySet();
  private @Nullable Supervisor parent;
  private boolean takesTurns;
  private volatile Budget budget = Budget.UNLIMITED;
  private Consumer<Stop> listener = stop -> {};
  private @Nullable Stop stop;
  private long callbacks;
  private long steps;
  private long output;
  private long outputBeforeCallback;
  private long callbackBegan = started;
  private volatile long reachedLastStepAt;
  private volatile long ended;
  private volatile long cpuBefore;

  public Supervisor(EventLoop loop, World world, Realm realm) {
    this.loop = loop;
    this.world = world;
    this.realm = realm;
  }

  /**
   * Has this run stopped whenever the one that started it is.
   *
   * @param inTurns whether only one of the two runs at a time
   */
  public void serve(Supervisor starter, boolean inTurns) {
    parent = starter;
    takesTurns = inTurns;
    starter.children.add(this);
    if (starter.verdict.isDone()) {
      stop(starter.verdict.join());
    }
  }

  /** Counts the run's time from now, in a runtime that was made ahead of it. */
  public void restart() {
    started = System.nanoTime();
    callbackBegan = started;
    cpuBefore = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  /** Narrows the budget. Callbacks count only if an observer of the loop calls {@link #began}. */
  public void limitTo(Budget limits) {
    if (budget.equals(Budget.UNLIMITED)) {
      lookEvery(LOOK_MILLIS, this::look);
    }
    budget = budget.and(limits);
    if (budget.yields()) {
      YIELDING.add(this);
    }
  }

  /** Has {@code look} run now and then, on another thread, until the run ends. */
  public void lookEvery(long millis, Runnable look) {
    looks.add(Threads.every(millis, look));
  }

  /** Has {@code other} hear why the run is stopped, while its code is still on the stack. */
  public void onStop(Consumer<Stop> other) {
    listener = other;
  }

  /** Returns streams whose writes count as output. */
  public Stdio meter(Stdio stdio) {
    return new Stdio(stdio.in(), meter(stdio.out()), meter(stdio.err()), stdio.isTerminal());
  }

  private OutputStream meter(OutputStream stream) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        output += Math.max(SMALLEST_WRITE, length);
        if (output > budget.outputBytes()) {
          throw stopNow(Stop.Reason.OUTPUT);
        }
        step();
        out.write(bytes, offset, length);
      }
    };
  }

  /** Notes a callback that is about to run, which is a step even if it does not count as one. */
  public void began(boolean counts) {
    obey(null);
    if (counts && ++callbacks > budget.callbacks()) {
      throw stopNow(Stop.Reason.CALLBACKS);
    }
    step();
    outputBeforeCallback = output;
    callbackBegan = System.nanoTime();
  }

  public void step() {
    if (steps == budget.steps()) {
      throw stopNow(Stop.Reason.STEPS);
    } else if (++steps == budget.steps()) {
      reachedLastStepAt = nanos();
    }
  }

  private void look() {
    long nanos = nanos();
    if (reachedLastStepAt > 0 && nanos - reachedLastStepAt > LINGER_NANOS) {
      stop(Stop.Reason.STEPS);
    } else if (isOverTime(nanos)) {
      stop(Stop.Reason.TIME);
    } else if (budget.yields() && nanos > SUSPECT_FROM_NANOS && isOldest() && isHeapNearlyFull()) {
      stop(Stop.Reason.HEAP);
    }
  }

  @SuppressWarnings("deprecation") // JDK 17 has no Thread.threadId.
  private boolean isOverTime(long nanos) {
    long limit = budget.time().toNanos();
    return nanos > limit
        && (!budget.yields()
            || nanos / 2 > limit
            || ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()) - cpuBefore
                > limit / 10 * 9);
  }

  private boolean isOldest() {
    return YIELDING.stream().allMatch(other -> other.started - started >= 0);
  }

  /** Left to itself, the lack of memory could strike any thread, after long pauses. */
  private static boolean isHeapNearlyFull() {
    if (heapInUse() < 0.75) {
      return false;
    }
    System.gc();
    return heapInUse() > 0.55;
  }

  private static double heapInUse() {
    return Heap.used() / (double) Heap.limit();
  }

  /** Stops the run wherever it is, once any call into Java has returned. Any thread may call it. */
  public void stop(Stop.Reason reason) {
    if (ended != 0 || !verdict.complete(reason)) {
      return;
    }
    new Steering(realm).interrupt(this::obey);
    realm.agent().endMatch();
    children.forEach(child -> child.stop(reason));
    try {
      // The world of a search never waits, and would take a post for a stray thread's.
      if (!(world instanceof Witness)) {
        loop.execute(new Wake(() -> obey(null)));
      }
    } catch (RejectedExecutionException ending) {
      // The loop is past its last poll.
    }
  }

  /** Completes when {@link #stop} is first called. */
  public CompletionStage<Stop.Reason> verdict() {
    return verdict;
  }

  private void obey(@Nullable Site loopStatement) {
    if (ended == 0 && (stop != null || verdict.isDone())) {
      throw stopNow(stop != null ? stop.reason() : verdict.join(), loopStatement);
    }
  }

  /** Returns what to throw to stop the run. Only the first reason counts. */
  public Exit stopNow(Stop.Reason reason) {
    return stopNow(reason, null);
  }

  private Exit stopNow(Stop.Reason reason, @Nullable Site loopStatement) {
    if (parent != null && takesTurns && parent.verdict.isDone()) {
      // This is the code that was running when the budget ran out.
      var unused = parent.stopNow(reason, loopStatement);
    }
    if (stop == null) {
      boolean isFlood = outputBeforeCallback < output / 2;
      stop = new Stop(reason, System.nanoTime() - callbackBegan, isFlood, loopStatement);
      listener.accept(stop);
    }
    return new Exit(stop.reason().exitCode());
  }

  /** Returns what stopped the run, even if a binding on the way took it for a fault. */
  public @Nullable Stop stopped() {
    return stop;
  }

  /** As {@link #stopped}, for this run or any that it takes turns under. */
  public @Nullable Stop stoppedOrAbove() {
    return stop != null || parent == null ? stop : parent.stoppedOrAbove();
  }

  /** Returns how long the run has taken. Any thread may ask. */
  public long nanos() {
    return ended != 0 ? ended : System.nanoTime() - started;
  }

  public long callbacks() {
    return callbacks;
  }

  public long steps() {
    return steps;
  }

  public long outputBytes() {
    return output;
  }

  public void close() {
    ended = Math.max(1, nanos());
    looks.forEach(look -> look.cancel(false));
    if (parent != null) {
      parent.children.remove(this);
    }
    if (budget.yields()) {
      YIELDING.remove(this);
    }
  }
}
