package dev.gyre.node.kernel;

import dev.gyre.loop.steering.Seat;
import dev.gyre.loop.world.World;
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
}
