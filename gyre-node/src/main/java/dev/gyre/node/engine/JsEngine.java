package dev.gyre.node.engine;

import com.oracle.truffle.api.Truffle;
import java.io.OutputStream;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;

/** GraalJS. The realms of one engine share parsed and compiled code. Any thread may use it. */
public final class JsEngine implements AutoCloseable {
  /**
   * With twice the budget, as by default, one promise job can take seconds to compile while all
   * else waits in the interpreter.
   */
  private static final Map<String, String> INLINE_LESS =
      Map.of(
          "compiler.InliningExpansionBudget", "6000",
          "compiler.InliningInliningBudget", "6000",
          "compiler.InliningRecursionDepth", "0");

  private static final Map<String, String> COMPILE_LATE =
      Map.of(
          "engine.FirstTierCompilationThreshold",
          "5000000",
          "engine.LastTierCompilationThreshold",
          "10000000",
          "engine.OSRCompilationThreshold",
          "2000000",
          "engine.DynamicCompilationThresholds",
          "false");

  final SharedCode shared = new SharedCode();

  private final Engine engine;

  public JsEngine() {
    this(Map.of());
  }

  private JsEngine(Map<String, String> tuning) {
    engine =
        Engine.newBuilder("js")
            .allowExperimentalOptions(true)
            .logHandler(OutputStream.nullOutputStream())
            .option("engine.WarnInterpreterOnly", "false")
            .option("js.ecmascript-version", "staging")
            .option("js.v8-compat", "true")
            .option("js.shebang", "true")
            .option("js.lazy-translation", "true")
            .option("js.unhandled-rejections", "none")
            .option("js.console", "false")
            .option("js.print", "false")
            .option("js.load", "false")
            .option("js.graal-builtin", "false")
            .option("js.polyglot-builtin", "false")
            .option("js.java-package-globals", "false")
            .option("js.global-arguments", "false")
            .options(hasJit() ? INLINE_LESS : Map.of())
            .options(tuning)
            .build();
  }

  /** Returns an engine that shares no code, which lets it compile in one realm's own objects. */
  public static JsEngine forOneRun() {
    CompilerStart.defer();
    return new JsEngine(Map.of("engine.DisableCodeSharing", "true"));
  }

  /**
   * Returns an engine that compiles only very hot code. Over thousands of short runs all the
   * built-ins would grow warm, and compiling them takes more CPU than it saves in minutes.
   */
  public static JsEngine forShortRuns() {
    CompilerStart.defer();
    return new JsEngine(hasJit() ? COMPILE_LATE : Map.of());
  }

  /** Returns whether JavaScript is compiled to machine code on this JVM, or only interpreted. */
  public static boolean hasJit() {
    return !Truffle.getRuntime().getName().equals("Interpreted");
  }

  Context newContext() {
    return Context.newBuilder("js").engine(engine).build();
  }

  @Override
  public void close() {
    engine.close();
  }
}
