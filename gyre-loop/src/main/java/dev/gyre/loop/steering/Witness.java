package dev.gyre.loop.steering;

/**
 * Something that a {@link dev.gyre.loop.world.World} may also be, to hear of the work that reaches
 * its loop by another way than through it.
 */
public interface Witness {
  /**
   * Called by whichever thread posts a callback, before the post and even if the loop has ended.
   */
  void posting(boolean onLoopThread);

  /** Returns whether a task that is ready lets another thread's go first. */
  default boolean holdsUp(String task) {
    return false;
  }
}
