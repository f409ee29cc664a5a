package dev.gyre.explore;

import dev.gyre.explore.CutOff.Why;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.search.Abandoned;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Steering;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Holds one run to its limits. It lives on the loop's thread, but for {@link #check}. */
final class Guard implements Observer {
  private static final int SMALLEST_WRITE = 100;

  /** An idle HTTP server still wakes now and then to look for connections that timed out. */
  private static final int MOST_BACKGROUND_TIMERS = 5_000;

  private static final long SUSPECT_FROM_NANOS = 300_000_000;

  /** How long a replay goes on at its stop, so that it can be seen which loop it is in. */
  private static final long LINGER_NANOS = 500_000_000;

  final long started = System.nanoTime();

  private final Watchdog watchdog;
  private final long mostCallbacks;
  private final boolean mayAbandon;
  private final Allowance.@Nullable Stop foretold;
  private @Nullable Steering steering;
  private long threadId;
  private long callbacks;
  private long backgroundTimers;
  private long output;
  private long outputBeforeCallback;
  private long callbackBegan = started;
  private long steps;
  private volatile long reachedStopAt;
  private long ended;

  /** Whether it was cut off for its callbacks or its output, as it would be on any machine. */
  private boolean metACount;

  private volatile @Nullable Function<@Nullable Site, RuntimeException> verdict;
  private @Nullable RuntimeException thrown;

  /** A run that may be abandoned is one that the search can do without. */
  Guard(Watchdog watchdog, long mostCallbacks, boolean mayAbandon) {
    this(watchdog, mostCallbacks, mayAbandon, null);
  }

  /** The watchdog must have the allowance's limits. */
  Guard(Watchdog watchdog, Allowance allowance) {
    this(watchdog, allowance.callbacks(), false, allowance.stop());
  }

  private Guard(
      Watchdog watchdog,
      long mostCallbacks,
      boolean mayAbandon,
      Allowance.@Nullable Stop foretold) {
    this.foretold = foretold;
    this.watchdog = watchdog;
    this.mostCallbacks = mostCallbacks;
    this.mayAbandon = mayAbandon;
  }

  @SuppressWarnings("deprecation") // JDK 17 has no Thread.threadId.
  synchronized void start(Steering next) {
    steering = next;
    threadId = Thread.currentThread().getId();
    watchdog.watch(this);
  }

  synchronized void finish() {
    steering = null;
    ended = System.nanoTime();
    watchdog.release(this);
  }

  void noteEndedByItself() {
    if (foretold != null) {
      throw stop(new CutOff(foretold.why(), null));
    }
    watchdog.noteEnded(System.nanoTime() - started, callbacks);
  }

  @Override
  public void began(Task task) {
    beforeCallback();
    if (task.queue() != Queue.NEXT_TICK && task.queue() != Queue.PROMISE) {
      backgroundTimers = task instanceof Timer timer && !timer.hasRef() ? backgroundTimers + 1 : 0;
    }
    if (backgroundTimers > MOST_BACKGROUND_TIMERS) {
      throw stop(new CutOff(Why.IDLE, null));
    }
  }

  void beforeCallback() {
    obey(null);
    if (++callbacks > mostCallbacks) {
      metACount = true;
      throw stop(new CutOff(Why.BUSY, null));
    } else if (mayAbandon && watchdog.isNotWorthCallbacks(callbacks)) {
      throw stop(new Abandoned());
    }
    step();
    outputBeforeCallback = output;
    callbackBegan = System.nanoTime();
  }

  void writing(int bytes) {
    output += Math.max(SMALLEST_WRITE, bytes);
    if (output > watchdog.limits.outputBytes()) {
      metACount = true;
      throw stop(new CutOff(outputBeforeCallback < output / 2 ? Why.BLOCKED : Why.BUSY, null));
    }
    step();
  }

  /** Counts a callback, a write or the load of a module. */
  void step() {
    if (foretold != null && steps == foretold.steps()) {
      throw stop(new CutOff(foretold.why(), null));
    }
    steps++;
    if (foretold != null && steps == foretold.steps()) {
      reachedStopAt = System.nanoTime() - started;
    }
  }

  /** Returns what a replay needs to end as this run did. A cold JVM may be much slower. */
  Allowance allowance() {
    if (metACount
        && new Allowance(mostCallbacks, watchdog.limits, null).equals(Allowance.DEFAULT)) {
      return Allowance.DEFAULT;
    }
    Allowance.Stop stop =
        thrown instanceof CutOff cut && (cut.why == Why.BUSY || cut.why == Why.BLOCKED)
            ? new Allowance.Stop(steps, cut.why)
            : null;
    RunLimits usual = RunLimits.DEFAULT;
    long seconds = Math.max(usual.time().toSeconds(), watchdog.limits.time().toSeconds());
    long thrice = stop == null ? Duration.ofNanos(3 * (ended - started)).toSeconds() : 0;
    return new Allowance(
        Math.max(Allowance.DEFAULT.callbacks(), callbacks),
        new RunLimits(
            Duration.ofSeconds(Math.max(seconds, thrice)), Math.max(usual.outputBytes(), output)),
        stop);
  }

  /** Called by the watchdog. */
  synchronized void check() {
    long nanos = System.nanoTime() - started;
    if (steering == null || verdict != null) {
      return;
    } else if (mayAbandon && watchdog.isNotWorthTime(nanos)) {
      verdict = loop -> new Abandoned();
    } else if (isOverTime(nanos) || (reachedStopAt > 0 && nanos - reachedStopAt > LINGER_NANOS)) {
      verdict = this::neverEnds;
    } else if (nanos > SUSPECT_FROM_NANOS && watchdog.isOldest(this) && isHeapNearlyFull()) {
      verdict = loop -> new CutOff(Why.MEMORY, loop);
    } else {
      return;
    }
    steering.interrupt(this::obey);
  }

  private boolean isOverTime(long nanos) {
    long limit = watchdog.limitNanos();
    return nanos > 2 * limit
        || (nanos > limit
            && ManagementFactory.getThreadMXBean().getThreadCpuTime(threadId) > limit * 9 / 10);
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
    Runtime jvm = Runtime.getRuntime();
    return (jvm.totalMemory() - jvm.freeMemory()) / (double) jvm.maxMemory();
  }

  private CutOff neverEnds(@Nullable Site loop) {
    if (foretold != null) {
      return new CutOff(foretold.why(), foretold.why() == Why.BLOCKED ? loop : null);
    }
    long now = System.nanoTime();
    return now - callbackBegan > (now - started) / 4
        ? new CutOff(Why.BLOCKED, loop)
        : new CutOff(Why.BUSY, null);
  }

  private void obey(@Nullable Site loop) {
    Function<@Nullable Site, RuntimeException> given = verdict;
    if (steering == null) {
      // The run ended by itself before the verdict reached it.
      return;
    } else if (thrown != null) {
      throw thrown;
    } else if (given != null) {
      throw stop(given.apply(loop));
    }
  }

  private RuntimeException stop(RuntimeException reason) {
    thrown = thrown == null ? reason : thrown;
    return thrown;
  }

  /** Returns what stopped the run, even if a binding on the way took it for a fault. */
  @Nullable RuntimeException reasonStopped() {
    return thrown;
  }
}
