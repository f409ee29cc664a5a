package dev.gyre.node.budget;

/** Ends one callback as an {@link Exit} would, and the loop goes on with the next. */
public final class Cut extends RuntimeException {
  public Cut() {
    super(null, null, false, false);
  }
}
