package dev.gyre.loop.steering;

import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.World;

/**
 * Something that a {@link World} may also be, to steer the loops that have a {@link Seat} in it.
 */
public interface Referee {
  /** Returns whether a loop that has work of its own lets the others run until they have none. */
  boolean pauses(String loop);

  /** As {@link Clock#order}, but is no sign that the running loop has a timer. */
  long now();

  /** A loop takes its turn, which ends any pause. */
  void turnOf(String loop);

  /** The run depends on something that no schedule varies, for a reason that users will read. */
  void doubt(String reason);
}
