package dev.gyre.loop.steering;

import dev.gyre.loop.Operation;
import org.jspecify.annotations.Nullable;

/** Decides, at each point where a run could depart from the default schedule, whether it does. */
interface Chooser {
  /**
   * Returns whether the run departs here.
   *
   * @param name tells the point from the run's others, and mostly stays the same when an earlier
   *     departure is added or left out
   * @param operation the one that the choice is about, if any
   */
  boolean departs(Choice choice, long name, @Nullable Operation<?> operation);

  /**
   * Returns false to end the run, because another has been in this state.
   *
   * @param polls how many it took to get here. Fewer leave more open about time.
   */
  default boolean goesOnFrom(long state, int polls) {
    return true;
  }
}
