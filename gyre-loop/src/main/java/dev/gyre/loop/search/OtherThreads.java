package dev.gyre.loop.search;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.steering.ScheduledWorld;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a Java program gets work from threads that the search cannot steer. Such a
 * thread may be seen to post, may be so slow that the search is over first, or may be so quick that
 * its stage is complete before the loop asks. Any thread may use this.
 */
final class OtherThreads {
  /** Says what a thread did. */
  static final class Unsteered extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsteered(String deed, @Nullable Throwable where) {
      super(deed, where);
    }
  }

  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final Duration BETWEEN_COLLECTIONS = Duration.ofMillis(250);

  /** A thread that has nothing to do with the program does not wake for so many of its runs. */
  private static final int TRIALS = 5;

  private final CountDownLatch posted = new CountDownLatch(1);
  private final AtomicReference<@Nullable Unsteered> post = new AtomicReference<>();
  private final AtomicReference<@Nullable Schedule> withStage = new AtomicReference<>();
  private final AtomicLong threadsMade = new AtomicLong();

  /** No outcome comes from these loops, so nothing has a reason to keep one once it has run. */
  private final Set<EventLoop> spent = Collections.newSetFromMap(new WeakHashMap<>());

  /** Making a thread asks this for its value, on the thread that makes it. */
  @SuppressWarnings("ThreadLocalUsage") // It counts for one search, and each run removes it.
  private final ThreadLocal<Boolean> inRun =
      new InheritableThreadLocal<>() {
        @Override
        protected Boolean childValue(Boolean parent) {
          threadsMade.addAndGet(parent ? 1 : 0);
          return false;
        }
      };

  /**
   * Makes one run.
   *
   * @throws Unsteered if another thread has posted to this loop or to an earlier one
   */
  <T> T watch(ScheduledWorld world, EventLoop loop, Supplier<T> run) {
    AtomicBoolean usedAStage = new AtomicBoolean();
    world.witness =
        onLoopThread -> {
          if (!onLoopThread) {
            notePost();
          } else if (withStage.get() == null && !usedAStage.get() && isCalledByAStage()) {
            usedAStage.set(true);
          }
        };
    if (!world.isReplay()) {
      synchronized (spent) {
        spent.add(loop);
      }
    }
    inRun.set(true);
    try {
      T result = run.get();
      checkNonePosted();
      return result;
    } finally {
      inRun.remove();
      if (usedAStage.get() && !world.isReplay()) {
        withStage.compareAndSet(null, world.schedule());
      }
    }
  }

  /** A stage that another thread has already completed calls back on the loop's own. */
  private static boolean isCalledByAStage() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .takeWhile(frame -> !frame.getMethodName().equals("runPhases"))
                    .map(StackWalker.StackFrame::getDeclaringClass)
                    .anyMatch(CompletionStage.class::isAssignableFrom));
  }

  private void notePost() {
    String deed =
        "Thread \"%s\" posted to the loop, or completed a stage that the loop waits for."
            .formatted(Thread.currentThread().getName());
    post.compareAndSet(null, new Unsteered(deed, new Throwable("The post came from here.")));
    posted.countDown();
  }

  private void checkNonePosted() {
    Unsteered seen = post.get();
    if (seen != null) {
      throw seen;
    }
  }

  /**
   * Call it when the search has ended.
   *
   * @param rerun replays a schedule, through {@link #watch}
   * @return false if a post may still come
   * @throws Unsteered if the program uses another thread
   */
  boolean ruleOut(Consumer<Schedule> rerun) {
    Schedule suspect = withStage.get();
    if (suspect != null && alwaysWakesAThread(() -> rerun.accept(suspect))) {
      throw new Unsteered(
          "The program hands work to another thread, and the loop found a stage already complete.",
          null);
    }
    boolean isOver = awaitLatePosts(() -> rerun.accept(Schedule.DEFAULT));
    checkNonePosted();
    if (!isOver && threadsMade.get() > 0) {
      throw new Unsteered(
          "The program starts a thread, and its loop was still held %d s after the search."
              .formatted(PATIENCE.toSeconds()),
          null);
    }
    return isOver;
  }

  /** Virtual time is over long before a real thread is. Only one that holds a loop can post. */
  private boolean awaitLatePosts(Runnable rerun) {
    if (!isALoopHeld()) {
      return true;
    }
    // A test that keeps the latest loop in a field now lets go of the search's last.
    rerun.run();
    for (long left = PATIENCE.dividedBy(BETWEEN_COLLECTIONS); isALoopHeld(); left--) {
      if (left == 0) {
        return false;
      }
      pause(BETWEEN_COLLECTIONS);
    }
    return true;
  }

  private boolean isALoopHeld() {
    System.gc();
    synchronized (spent) {
      return spent.iterator().hasNext();
    }
  }

  /** Returns whether each run makes a thread, or wakes one of a pool's that is otherwise asleep. */
  private boolean alwaysWakesAThread(Runnable run) {
    Duration took = Duration.ZERO;
    for (int trial = 0; trial < TRIALS; trial++) {
      // The pauses differ, so that the runs do not fall in step with a periodic task.
      pause(Duration.ofMillis(3 + 7 * trial));
      Map<Long, Long> settled = cpuTimes();
      pause(took.multipliedBy(2).plusMillis(2));
      Map<Long, Long> before = cpuTimes();
      long made = threadsMade.get();
      long began = System.nanoTime();
      run.run();
      took = Duration.ofNanos(System.nanoTime() - began);
      Map<Long, Long> after = cpuTimes();
      boolean wokeOne =
          before.entrySet().stream()
              .filter(cpu -> cpu.getValue().equals(settled.get(cpu.getKey())))
              .filter(cpu -> !cpu.getValue().equals(after.get(cpu.getKey())))
              .anyMatch(cpu -> isInAPool(cpu.getKey()));
      if (!wokeOne && made == threadsMade.get()) {
        return false;
      }
    }
    return true;
  }

  private static Map<Long, Long> cpuTimes() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    Map<Long, Long> times = new HashMap<>();
    for (long id : threads.getAllThreadIds()) {
      times.put(id, threads.getThreadCpuTime(id));
    }
    return times;
  }

  /** A logger's own thread, say, wakes for each run too, but completes no stage. */
  private static boolean isInAPool(long id) {
    ThreadInfo thread = ManagementFactory.getThreadMXBean().getThreadInfo(id, Integer.MAX_VALUE);
    return thread != null
        && Arrays.stream(thread.getStackTrace())
            .anyMatch(frame -> frame.getMethodName().equals("runWorker"));
  }

  private void pause(Duration most) {
    try {
      if (posted.await(most.toNanos(), TimeUnit.NANOSECONDS)) {
        checkNonePosted();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new CancellationException("The search was interrupted.");
    }
  }
}
