package dev.gyre.node.budget;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads that serve every runtime. They end when there is nothing to do. */
public final class Threads {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, body -> create("gyre-watchdog", body));

  /** Failing a future runs its caller's stages, which must not hold up the others' deadlines. */
  private static final Executor ACTORS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          1,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          body -> create("gyre-deadline", body));

  static {
    TIMER.setRemoveOnCancelPolicy(true);
    TIMER.setKeepAliveTime(1, TimeUnit.SECONDS);
    TIMER.allowCoreThreadTimeOut(true);
  }

  private Threads() {}

  /** Returns a daemon that has nothing of the caller who happened to need it first. */
  public static Thread create(String name, Runnable body) {
    Thread thread = new Thread(null, body, name, 0, false);
    thread.setContextClassLoader(Threads.class.getClassLoader());
    thread.setDaemon(true);
    return thread;
  }

  /**
   * Returns where to start loops from. Whichever thread asks for one later, a loop takes this
   * thread's context class loader, is a daemon if this is, and inherits no thread-local.
   */
  public static Executor starter() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    boolean isDaemon = Thread.currentThread().isDaemon();
    return body -> {
      Thread thread = create("gyre-start", body);
      thread.setContextClassLoader(loader);
      thread.setDaemon(isDaemon);
      thread.start();
    };
  }

  public static Future<?> after(Duration delay, Runnable action) {
    return TIMER.schedule(() -> ACTORS.execute(action), delay.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Runs an action that may block on a thread of its own. */
  public static void soon(Runnable action) {
    ACTORS.execute(action);
  }

  /** Does work that may block on a thread of its own. */
  public static <T> CompletableFuture<T> apart(Callable<T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    ACTORS.execute(
        () -> {
          try {
            result.complete(work.call());
          } catch (Exception | Error failure) {
            result.completeExceptionally(failure);
          }
        });
    return result;
  }

  /** The look must be quick, and run none of the host's code. */
  public static Future<?> every(long millis, Runnable look) {
    Runnable surviving =
        () -> {
          try {
            look.run();
          } catch (OutOfMemoryError | RuntimeException anotherThreadsDoing) {
            // It read what a loop was changing, or memory ran out. There must be a next look.
          }
        };
    return TIMER.scheduleWithFixedDelay(surviving, millis, millis, TimeUnit.MILLISECONDS);
  }

  /** Returns the time that a thread has spent in user code, and in the system. */
  @SuppressWarnings("deprecation") // JDK 17 has no Thread.threadId.
  public static List<Long> cpuMicros(Thread thread) {
    ThreadMXBean meter = ManagementFactory.getThreadMXBean();
    long user = Math.max(0, meter.getThreadUserTime(thread.getId()));
    return List.of(user / 1000, Math.max(0, meter.getThreadCpuTime(thread.getId()) - user) / 1000);
  }
}
