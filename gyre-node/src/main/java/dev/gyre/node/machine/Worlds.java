package dev.gyre.node.machine;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.World;

/** Makes the worlds of further loops. */
public final class Worlds {
  private Worlds() {}

  /** Returns one on the machine's clock, with a pool of its own. */
  public static World real() {
    return RealWorld.discountingWarmUp(RealWorld.DEFAULT_WORKERS);
  }
}
