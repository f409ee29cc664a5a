package dev.gyre.loop.steering;

/**
 * Thrown by a {@link Subject} to give up a run that it has no time for. The run has no outcome, and
 * the search is no longer exhaustive.
 */
public final class Abandoned extends RuntimeException {
  public Abandoned() {
    super(null, null, false, false);
  }
}
