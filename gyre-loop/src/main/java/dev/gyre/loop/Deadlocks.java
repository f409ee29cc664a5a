package dev.gyre.loop;

import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Tells of a loop whose thread is blocked while its executors have tasks. {@code
 * CompletableFuture.join} and latches park the thread without a word to the loop, and would
 * otherwise hang in silence.
 */
final class Deadlocks {
  private static final long PATIENCE_MILLIS = 1_000;
  private static final Map<Backlog, Watch> WATCHED = new WeakHashMap<>();
  private static boolean isWatching;

  private static final class Watch {
    final Thread thread;
    long seenAt = -1;
    long toldAt = -1;

    Watch(Thread thread) {
      this.thread = thread;
    }
  }

  private Deadlocks() {}

  static synchronized void watch(Backlog backlog) {
    WATCHED.put(backlog, new Watch(Thread.currentThread()));
    if (!isWatching) {
      isWatching = true;
      Thread watcher = new Thread(null, Deadlocks::patrol, "gyre-deadlocks", 0, false);
      watcher.setDaemon(true);
      watcher.start();
    }
  }

  static synchronized void forget(Backlog backlog) {
    WATCHED.remove(backlog);
  }

  private static void patrol() {
    try {
      do {
        Thread.sleep(PATIENCE_MILLIS);
      } while (lookAtAll());
    } catch (InterruptedException stopped) {
      // Whoever owns the JVM wants its threads gone.
    }
  }

  private static synchronized boolean lookAtAll() {
    WATCHED.forEach(Deadlocks::lookAt);
    isWatching = !WATCHED.isEmpty();
    return isWatching;
  }

  /** The loop's own sleep has a time limit, so a wait with none is the program's. */
  private static void lookAt(Backlog backlog, Watch watch) {
    long at = watch.thread.getState() == Thread.State.WAITING ? backlog.stuckAt() : -1;
    if (at >= 0 && at == watch.seenAt && at != watch.toldAt) {
      watch.toldAt = at;
      Throwable where = new Throwable("Thread \"" + watch.thread.getName() + "\" waits here.");
      where.setStackTrace(watch.thread.getStackTrace());
      System.getLogger("dev.gyre")
          .log(
              Level.WARNING,
              "An event loop's thread is blocked, so the tasks of its executors cannot run. If it"
                  + " waits for one of them, it waits for ever. In the main script, use"
                  + " loop.await(future) in place of future.join() or get().",
              where);
    }
    watch.seenAt = at;
  }
}
