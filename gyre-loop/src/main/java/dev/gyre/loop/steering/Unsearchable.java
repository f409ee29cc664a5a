package dev.gyre.loop.steering;

/** Ends a search, or a replay, of a program that does what no schedule can steer or undo. */
public final class Unsearchable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unsearchable(String reason) {
    super(reason, null, false, false);
  }
}
