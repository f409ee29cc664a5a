package dev.gyre.loop.world;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The threads that perform blocking work. They start as work arrives. */
final class WorkerPool {
  private record Finished(Work work, long sequence) {}

  private final Queue<Finished> finished = new ConcurrentLinkedQueue<>();
  private final AtomicInteger briefUnderWay = new AtomicInteger();
  private final int size;
  private final Runnable wakeUp;
  private @Nullable ExecutorService threads;
  private long submitted;
  private long reported;

  WorkerPool(int size, Runnable wakeUp) {
    if (size < 1) {
      throw new IllegalArgumentException("A worker pool needs at least one thread, not " + size);
    }
    this.size = size;
    this.wakeUp = wakeUp;
  }

  void submit(Work work) {
    if (threads == null) {
      threads = Executors.newFixedThreadPool(size, WorkerPool::newThread);
    }
    Finished result = new Finished(work, submitted++);
    int brief = work.isBrief() ? 1 : 0;
    briefUnderWay.addAndGet(brief);
    threads.execute(
        () -> {
          work.perform();
          finished.add(result);
          briefUnderWay.addAndGet(-brief);
          wakeUp.run();
        });
  }

  private static Thread newThread(Runnable body) {
    Thread thread = new Thread(body, "gyre-worker");
    thread.setDaemon(true);
    return thread;
  }

  /**
   * Reports finished work in the order it was submitted, which Node's quicker threads mostly keep.
   */
  void report(World.Events events) {
    if (finished.isEmpty()) {
      return;
    }
    List<Finished> batch = new ArrayList<>();
    for (Finished next = finished.poll(); next != null; next = finished.poll()) {
      batch.add(next);
    }
    batch.sort(Comparator.comparingLong(Finished::sequence));
    reported += batch.size();
    for (Finished next : batch) {
      events.finished(next.work());
    }
  }

  boolean hasUnreported() {
    return reported < submitted;
  }

  boolean hasFinished() {
    return !finished.isEmpty();
  }

  boolean hasBriefUnderWay() {
    return briefUnderWay.get() > 0;
  }

  void close() {
    if (threads != null) {
      threads.shutdownNow();
    }
  }
}
