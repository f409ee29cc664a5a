package dev.gyre.loop.steering;

/**
 * A delay by a name that outlives changes elsewhere in the program. {@link Playback} makes it.
 *
 * @param call the call that it delays, such as {@code readFile}; empty for a stall or the like
 * @param name a hash of its whole name
 * @param millis how much time it adds, or 0 if it only changes an order
 */
public record Mark(String call, int name, long millis) {
  /** Returns a clause that says that a run did not come to it. */
  public String missing() {
    return call.isEmpty()
        ? "the run does not come to the place of one of its delays"
        : "it delays a step of " + call + " that the run does not come to";
  }
}
