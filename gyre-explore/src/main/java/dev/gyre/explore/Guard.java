package dev.gyre.explore;

import dev.gyre.explore.CutOff.Why;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.search.Abandoned;
import dev.gyre.node.engine.Site;
import dev.gyre.node.engine.Steering;
import java.lang.management.ManagementFactory;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Holds one run to its limits. It lives on the loop's thread, but for {@link #check}. */
final class Guard implements Observer {
  private static final int SMALLEST_WRITE = 100;

  /** An idle HTTP server still wakes now and then to look for connections that timed out. */
  private static final int MOST_BACKGROUND_TIMERS = 5_000;

  private static final long SUSPECT_FROM_NANOS = 300_000_000;

  final long started = System.nanoTime();

  private final Watchdog watchdog;
  private final long mostCallbacks;
  private final boolean mayAbandon;
  private @Nullable Steering steering;
  private long threadId;
  private long callbacks;
  private long backgroundTimers;
  private long output;
  private long outputBeforeCallback;
  private long callbackBegan = started;
  private volatile @Nullable Function<@Nullable Site, RuntimeException> verdict;
  private @Nullable RuntimeException thrown;

  /** A run that may be abandoned is one that the search can do without. */
  Guard(Watchdog watchdog, long mostCallbacks, boolean mayAbandon) {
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
    watchdog.release(this);
  }

  void noteEndedByItself() {
    watchdog.noteEnded(System.nanoTime() - started, callbacks);
  }

  @Override
  public void began(Task task) {
    obey(null);
    if (++callbacks > mostCallbacks) {
      throw stop(new CutOff(Why.BUSY, null));
    } else if (mayAbandon && watchdog.isNotWorthCallbacks(callbacks)) {
      throw stop(new Abandoned());
    }
    if (task.queue() != Queue.NEXT_TICK && task.queue() != Queue.PROMISE) {
      backgroundTimers = task instanceof Timer timer && !timer.hasRef() ? backgroundTimers + 1 : 0;
    }
    if (backgroundTimers > MOST_BACKGROUND_TIMERS) {
      throw stop(new CutOff(Why.IDLE, null));
    }
    outputBeforeCallback = output;
    callbackBegan = System.nanoTime();
  }

  void writing(int bytes) {
    output += Math.max(SMALLEST_WRITE, bytes);
    if (output > watchdog.limits.outputBytes()) {
      throw stop(new CutOff(outputBeforeCallback < output / 2 ? Why.BLOCKED : Why.BUSY, null));
    }
  }

  /** Called by the watchdog. */
  synchronized void check() {
    long nanos = System.nanoTime() - started;
    if (steering == null || verdict != null) {
      return;
    } else if (mayAbandon && watchdog.isNotWorthTime(nanos)) {
      verdict = loop -> new Abandoned();
    } else if (isOverTime(nanos)) {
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
