package dev.gyre.node.embed;

import org.jspecify.annotations.Nullable;

/** The runtime ended before a call did, or before it was made. */
public final class StoppedException extends RuntimeException {
  private final String reason;

  public StoppedException(String reason, @Nullable Throwable cause) {
    super("The JavaScript runtime has stopped: " + reason + ".", cause, false, false);
    this.reason = reason;
  }

  /** Returns why, such as "it exited with code 1". */
  public String reason() {
    return reason;
  }
}
