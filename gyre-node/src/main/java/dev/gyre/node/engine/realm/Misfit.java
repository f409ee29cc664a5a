package dev.gyre.node.engine.realm;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A value cannot cross between Java and JavaScript whole. It learns where on its way out. */
public final class Misfit extends RuntimeException {
  private static final int STEPS_SHOWN = 16;

  private final ArrayDeque<String> steps = new ArrayDeque<>();

  public Misfit(String reason) {
    this(reason, null);
  }

  public Misfit(String reason, @Nullable Throwable cause) {
    super(reason, cause, false, false);
  }

  public Misfit inField(Object name) {
    steps.push("." + name);
    return this;
  }

  public Misfit inElement(Object index) {
    steps.push("[" + index + "]");
    return this;
  }

  /** Returns the reason, after a place such as {@code result.items[2]}. */
  public String describe(String root) {
    String place = String.join("", steps.stream().limit(STEPS_SHOWN).toList());
    return "At " + root + place + (steps.size() > STEPS_SHOWN ? "..." : "") + ": " + getMessage();
  }

  /** Returns the refusal for Java code. */
  public IllegalArgumentException forJava(String root) {
    return new IllegalArgumentException(describe(root), getCause());
  }

  /** Returns the refusal for a script. */
  public JsError forJs(String root) {
    return new JsError(JsError.Type.TYPE_ERROR, describe(root)).with("code", "ERR_NOT_CONVERTIBLE");
  }
}
