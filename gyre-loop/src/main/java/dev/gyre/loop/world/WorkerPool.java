package dev.gyre.loop.world;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.gyre.loop.waiting.Linger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The threads that perform blocking work. They start as work arrives. */
final class WorkerPool {
  private record Ticket(Work work, long sequence) {}

  private static final Object AWAITING_WORK = new Object();

  private final BlockingQueue<Runnable> backlog = new LinkedBlockingQueue<>();

  /** Null, or the mark of a worker that lingers, or the ticket that was handed to that worker. */
  private final AtomicReference<@Nullable Object> handOver = new AtomicReference<>();

  private final Queue<Ticket> finished = new ConcurrentLinkedQueue<>();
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
      threads = new ThreadPoolExecutor(size, size, 0, SECONDS, backlog, WorkerPool::newThread);
    }
    Ticket ticket = new Ticket(work, submitted++);
    if (work.isBrief()) {
      briefUnderWay.incrementAndGet();
    }
    // A hand-over must not overtake the backlog.
    if (!backlog.isEmpty() || !handOver.compareAndSet(AWAITING_WORK, ticket)) {
      threads.execute(() -> serve(ticket));
    }
  }

  private void serve(Ticket first) {
    for (Ticket ticket = first; ticket != null; ) {
      ticket.work().perform();
      boolean brief = ticket.work().isBrief();
      boolean lingers = brief && backlog.isEmpty() && handOver.compareAndSet(null, AWAITING_WORK);
      finished.add(ticket);
      if (brief) {
        briefUnderWay.decrementAndGet();
      }
      wakeUp.run();
      ticket = lingers ? awaitHandOver() : null;
    }
  }

  private @Nullable Ticket awaitHandOver() {
    Linger.until(() -> handOver.get() != AWAITING_WORK || !backlog.isEmpty());
    return handOver.getAndSet(null) instanceof Ticket next ? next : null;
  }

  private static Thread newThread(Runnable body) {
    Thread thread = new Thread(null, body, "gyre-worker", 0, false);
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
    List<Ticket> batch = new ArrayList<>();
    for (Ticket next = finished.poll(); next != null; next = finished.poll()) {
      batch.add(next);
    }
    batch.sort(Comparator.comparingLong(Ticket::sequence));
    reported += batch.size();
    for (Ticket next : batch) {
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
