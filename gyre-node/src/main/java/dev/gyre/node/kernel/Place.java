package dev.gyre.node.kernel;

import dev.gyre.loop.steering.Seat;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.realm.Agent;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Where a runtime stands among those that share its JVM.
 *
 * @param number 0 for the first, and then in the order in which they were started
 * @param threads the runtimes of its process
 * @param all the first runtime, and all that it has led to
 * @param seat null in real time
 */
public record Place(
    String name,
    int number,
    @Nullable Host parent,
    Family threads,
    Family all,
    @Nullable Seat seat) {

  static Place first(Spec spec) {
    World world = spec.machine().world();
    Seat seat = spec.machine().keepsRealTime() ? null : Seat.first(world);
    return new Place("the main thread", 0, null, new Family(), new Family(), seat);
  }

  /** Returns whether it is a worker, and so shares its parent's process. */
  public boolean isThread() {
    return parent != null && parent.place().threads.equals(threads);
  }

  /** Returns its own form of a seed, so that the ids which two runtimes draw differ. */
  public long own(long seed) {
    return seed + ((long) number << 16);
  }

  /** Has {@code Atomics.wait} let the other loops of a virtual world run. */
  void shareTime(Agent agent) {
    if (seat != null) {
      agent.sleepWith((notified, nanos) -> sleep(seat, notified, nanos));
    }
  }

  private static void sleep(Seat seat, Future<?> notified, long nanos) throws InterruptedException {
    if (!seat.isAlone()) {
      seat.doubt(
          "a thread blocks in Atomics.wait, and the others could be at any statement by then");
    }
    try {
      seat.await(notified::isDone, nanos);
    } catch (CancellationException woken) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw woken;
    }
  }
}
