package dev.gyre.node.embed;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that JavaScript threw, or rejected a promise with. Its cause is the error's {@code
 * cause}, or the exception of the Java function that it came from. Its Java stack is that of the
 * call that it failed.
 */
@SuppressWarnings("OverrideThrowableToString") // The message stays one line.
public final class JsException extends RuntimeException {
  private final String name;
  private final String jsMessage;
  private final @Nullable String code;
  private final @Nullable String jsStack;
  private final transient Map<String, @Nullable Object> properties;

  /** A Java function that throws one gives the script an error with all of these parts. */
  public JsException(
      String name,
      String message,
      @Nullable String code,
      @Nullable String jsStack,
      Map<String, @Nullable Object> properties,
      @Nullable Throwable cause) {
    super(name + ": " + message, cause);
    this.properties = properties;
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

  /**
   * Returns copies of the error's other properties. One that has no copy, such as a socket, is
   * given as the text that {@code util.inspect} makes of it. Of a thrown value that is no error,
   * {@code value} is the copy.
   */
  public Map<String, @Nullable Object> properties() {
    return properties;
  }

  /** Where it is made is only the loop. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }

  /** Shows JavaScript's stack, so that a log has it above Java's. */
  @Override
  public String toString() {
    return getClass().getName() + ": " + jsStack().orElseGet(this::getMessage);
  }
}
