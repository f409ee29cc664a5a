package dev.gyre.node.embed;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that JavaScript threw, or rejected a promise with. */
@SuppressWarnings("OverrideThrowableToString") // The message stays one line.
public final class JsException extends RuntimeException {
  private final String name;
  private final String jsMessage;
  private final @Nullable String code;
  private final @Nullable String jsStack;

  JsException(String name, String message, @Nullable String code, @Nullable String jsStack) {
    super(name + ": " + message, null, false, false);
    this.name = name;
    this.jsMessage = message;
    this.code = code;
    this.jsStack = jsStack;
  }

  /** Returns the error's {@code name}, such as {@code TypeError}. */
  public String name() {
    return name;
  }

  /** Returns the error's {@code message}, without its name. */
  public String jsMessage() {
    return jsMessage;
  }

  /** Returns the error's {@code code}, such as {@code ENOENT}. */
  public Optional<String> code() {
    return Optional.ofNullable(code);
  }

  /** Returns the error's {@code stack}. */
  public Optional<String> jsStack() {
    return Optional.ofNullable(jsStack);
  }

  /** Shows JavaScript's stack, since Java's is only the loop's. */
  @Override
  public String toString() {
    return getClass().getName() + ": " + jsStack().orElseGet(this::getMessage);
  }
}
