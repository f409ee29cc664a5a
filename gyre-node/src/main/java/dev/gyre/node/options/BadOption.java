package dev.gyre.node.options;

/** A mistake among Node's flags. Only its message is shown. */
public final class BadOption extends RuntimeException {
  public static final int EXIT_CODE = 9;

  BadOption(String message) {
    super(message, null, false, false);
  }
}
