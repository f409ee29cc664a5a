package dev.gyre.loop.steering;

/** Thrown from a loop's {@code run} to cut off a schedule that does not end by itself. */
public final class NeverEnds extends RuntimeException {
  public NeverEnds(String evidence) {
    super("The program never ends: " + evidence + ".", null, false, false);
  }
}
