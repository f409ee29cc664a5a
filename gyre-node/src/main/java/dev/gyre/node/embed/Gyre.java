package dev.gyre.node.embed;

import dev.gyre.node.embed.calls.Form;
import dev.gyre.node.engine.JsEngine;

/**
 * Runs JavaScript and npm packages inside a Java program.
 *
 * <pre>{@code
 * try (JsRuntime js = Gyre.builder().modules(Path.of("js")).start()) {
 *   String html = js.module("marked").call("parse", String.class, "# Hello").join();
 * }
 * }</pre>
 */
public final class Gyre {
  /**
   * Among a call's arguments, at any depth, this becomes an AbortSignal that is aborted when the
   * call is cancelled or misses its deadline.
   */
  public static final Object SIGNAL = new Form.Signal();

  private Gyre() {}

  /** Returns a builder whose runtimes can reach no file, address, variable or class yet. */
  public static RuntimeBuilder builder() {
    return new RuntimeBuilder();
  }

  /** Returns whether this JVM compiles JavaScript to machine code, or only interprets it. */
  public static boolean hasJit() {
    return JsEngine.hasJit();
  }
}
