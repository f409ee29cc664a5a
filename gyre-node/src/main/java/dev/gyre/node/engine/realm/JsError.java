package dev.gyre.node.engine.realm;

import java.util.LinkedHashMap;
import java.util.Map;

/** An error for JavaScript. Throw it from a {@link NativeFunction}, or pass it as a value. */
public final class JsError extends RuntimeException {
  /** The JavaScript constructor. */
  public enum Type {
    ERROR,
    TYPE_ERROR,
    RANGE_ERROR,
    SYNTAX_ERROR
  }

  private final Type type;
  private final Map<String, Object> properties = new LinkedHashMap<>();

  public JsError(Type type, String message) {
    super(message, null, false, false);
    this.type = type;
  }

  /** Adds a property, such as {@code code}. */
  public JsError with(String key, Object value) {
    properties.put(key, value);
    return this;
  }

  Type type() {
    return type;
  }

  Map<String, Object> properties() {
    return properties;
  }
}
