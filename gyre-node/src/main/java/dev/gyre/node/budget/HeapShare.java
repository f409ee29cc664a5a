package dev.gyre.node.budget;

import com.sun.management.ThreadMXBean;
import dev.gyre.loop.Load;
import dev.gyre.node.engine.heap.Retained;
import dev.gyre.node.engine.realm.Agent;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.function.DoubleConsumer;

/**
 * Finds how much of the JVM's heap one runtime holds. Weighing it is slow, so that waits for one of
 * two cheap signs: its thread has allocated enough to pass the limit, or the part of the heap that
 * outlived a collection has grown by as much.
 */
public final class HeapShare {
  /** Weighing stops at so many times the limit. */
  public static final double FAR_OVER = 1.5;

  /** Most of what is allocated is garbage, so each false alarm doubles the wait, up to this. */
  private static final int MOST_PATIENCE = 256;

  /** A runtime that is not growing runs for so many times as long as it took to weigh. */
  private static final int REST = 20;

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final List<MemoryPoolMXBean> LASTING =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP && !pool.getName().contains("Eden"))
          .toList();

  @SuppressWarnings("deprecation") // JDK 17 has no Thread.threadId.
  private final long thread = Thread.currentThread().getId();

  private final Agent agent;
  private final long limit;
  private final List<Object> roots;
  private final DoubleConsumer listener;

  /** The looks and the weighing take turns, by this. */
  private volatile boolean isWeighing;

  private long turn = -1;
  private long weight;
  private int patience = 1;
  private long restUntil = System.nanoTime();
  private long allocated = allocated();
  private long allocatedAtWeighing = allocated;
  private long allocatedAtTurn = allocated;
  private long lowest = lasting();
  private long lastingAtTurn = lowest;
  private long nextInTurn;

  /**
   * Call it on the runtime's thread.
   *
   * @param roots what holds the runtime's values, beside its realm and its stack
   * @param listener hears the weight, where the limit is 1, inside the JavaScript that is running
   */
  public HeapShare(Agent agent, long limit, List<Object> roots, DoubleConsumer listener) {
    this.agent = agent;
    this.limit = limit;
    this.roots = roots;
    this.listener = listener;
  }

  /** Call it often, on one other thread. It returns the bytes allocated since it last did. */
  public long look(Load load) {
    long now = allocated();
    long fresh = now - allocated;
    if (isWeighing || fresh <= 0) {
      return 0;
    }
    long lasting = lasting();
    lowest = Math.min(lowest, lasting);
    if (load.isWaiting() || load.turns() != turn) {
      turn = load.turns();
      allocatedAtTurn = allocated;
      lastingAtTurn = lasting;
      nextInTurn = limit;
    }
    allocated = now;
    long step = Math.max(limit / 8, Math.min(limit - weight, (Heap.limit() - lasting) / 4));
    boolean isRested = System.nanoTime() - restUntil >= 0;
    if (now - allocatedAtTurn > nextInTurn
        || (lasting - lowest > step && (isRested || lasting > Heap.limit() / 2))
        || (now - allocatedAtWeighing > step * patience && isRested)) {
      weighSoon();
    }
    return fresh;
  }

  /** Has the runtime weighed inside the JavaScript that is running, or the next to run. */
  public void weighSoon() {
    isWeighing = true;
    agent.interrupt(this::weigh);
  }

  private void weigh() {
    long began = System.nanoTime();
    long inTurn = allocated() - allocatedAtTurn;
    long before = weight;
    boolean threatens;
    try {
      weight = Retained.by(roots, (long) (FAR_OVER * limit));
      threatens = weight <= limit && threatensHost(weight - before, inTurn);
      boolean hasGrown = weight - before > limit / 32;
      patience = hasGrown ? 1 : Math.min(MOST_PATIENCE, 2 * patience);
      restUntil = System.nanoTime() + (hasGrown ? 0 : REST * (System.nanoTime() - began));
    } finally {
      allocated = allocated();
      allocatedAtWeighing = allocated;
      allocatedAtTurn = allocated - inTurn;
      nextInTurn = Math.max(limit, 2 * inTurn);
      lowest = lasting();
      isWeighing = false;
    }
    listener.accept(threatens ? Math.nextUp(1.0) : weight / (double) limit);
  }

  /**
   * The host or other runtimes may have left less than the limit. And what a built-in is still
   * making, as {@code Array.from} is, shows only as growth of the heap during one long callback.
   */
  private boolean threatensHost(long growth, long inTurn) {
    if (!wouldNotFit(growth, inTurn, lasting())) {
      return false;
    }
    System.gc();
    return wouldNotFit(growth, inTurn, Heap.used());
  }

  private boolean wouldNotFit(long growth, long inTurn, long used) {
    long gain = Math.max(growth, Math.min(inTurn, used - lastingAtTurn));
    return gain > Heap.limit() / 32 && used + 2 * gain > Heap.limit() / 10 * 9;
  }

  private long allocated() {
    return THREADS.getThreadAllocatedBytes(thread);
  }

  private static long lasting() {
    long used = 0;
    for (MemoryPoolMXBean pool : LASTING) {
      used += pool.getUsage().getUsed();
    }
    return used;
  }
}
