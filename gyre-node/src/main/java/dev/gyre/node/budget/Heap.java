package dev.gyre.node.budget;

import dev.gyre.node.engine.heap.Scales;
import dev.gyre.node.engine.realm.Agent;

/** The JVM's heap, and a limit on one runtime's share of it. */
public final class Heap {
  /** After a weighing, the program runs for so many times as long before the next. */
  private static final int REST = 4;

  private final Supervisor supervisor;
  private final long share;
  private volatile long nextAt;

  private Heap(Supervisor supervisor, long share) {
    this.supervisor = supervisor;
    this.share = share;
  }

  public static long limit() {
    return Runtime.getRuntime().maxMemory();
  }

  static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /** Has a runtime stopped once its JavaScript is seen to hold more than {@code share} bytes. */
  public static void limitShare(Supervisor supervisor, Agent agent, long share) {
    Heap heap = new Heap(supervisor, share);
    supervisor.lookEvery(
        Supervisor.LOOK_MILLIS,
        () -> {
          if (supervisor.nanos() >= heap.nextAt && used() > share) {
            heap.nextAt = Long.MAX_VALUE;
            agent.interrupt(heap::weigh);
          }
        });
  }

  private void weigh() {
    long began = supervisor.nanos();
    if (Scales.exceeds(share)) {
      throw supervisor.stopNow(Stop.Reason.HEAP);
    }
    nextAt = supervisor.nanos() + REST * (supervisor.nanos() - began);
  }
}
