package dev.gyre.node.engine;

import dev.gyre.node.engine.realm.Engine;

/**
 * What runs JavaScript. The runs of one engine share parsed and compiled code. Any thread may use
 * it.
 */
public final class JsEngine extends Engine {
  public JsEngine() {
    super(Use.MANY_RUNS);
  }

  private JsEngine(Use use) {
    super(use);
  }

  /** Returns an engine that shares no code, which lets it compile in one realm's own objects. */
  public static JsEngine forOneRun() {
    return new JsEngine(Use.ONE_RUN);
  }

  /**
   * Returns an engine that compiles only very hot code. Over thousands of short runs all the
   * built-ins would grow warm, and compiling them takes more CPU than it saves in minutes.
   */
  public static JsEngine forShortRuns() {
    return new JsEngine(Use.SHORT_RUNS);
  }
}
