package dev.gyre.node.permissions;

import dev.gyre.node.engine.realm.JsError;
import java.io.IOException;

/** A program asked for something that it was not granted. */
public final class Denied extends IOException {
  public static final String CODE = "ERR_ACCESS_DENIED";

  /**
   * Makes the error.
   *
   * @param what such as "read /etc/hosts"
   * @param remedy the builder's method that would allow it
   */
  public Denied(String what, String remedy) {
    this("This script may not " + what + ". The host can allow it with " + remedy + ".");
  }

  Denied(String message) {
    super(message);
  }

  public JsError toJs() {
    return new JsError(JsError.Type.ERROR, String.valueOf(getMessage())).with("code", CODE);
  }
}
