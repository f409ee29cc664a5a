package dev.gyre.node.budget;

/** Ends the program at once. JavaScript cannot catch it, and its finally blocks do not run. */
public final class Exit extends RuntimeException {
  private final int code;

  public Exit(int code) {
    super(null, null, false, false);
    this.code = code;
  }

  public int code() {
    return code;
  }
}
