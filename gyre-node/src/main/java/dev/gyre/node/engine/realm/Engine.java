package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.js.runtime.JSContext;
import dev.gyre.node.engine.inspector.Inspector;
import java.io.OutputStream;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/** GraalJS. The agents of one engine share parsed and compiled code. Any thread may use it. */
public class Engine implements AutoCloseable {
  static {
    // On the module path, this lets Gyre reach its libraries wherever the host has put them.
    Module own = Engine.class.getModule();
    own.addReads(Engine.class.getClassLoader().getUnnamedModule());
    ModuleLayer.boot().modules().forEach(own::addReads);
  }

  /** There is one compiler thread, and hot code waits in the interpreter while it is busy. */
  private static final Map<String, String> COMPILE_LESS =
      Map.ofEntries(
          // One promise job, or the function around a hot one, could take seconds.
          Map.entry("compiler.InliningExpansionBudget", "6000"),
          Map.entry("compiler.InliningInliningBudget", "6000"),
          Map.entry("compiler.InliningRecursionDepth", "0"),
          Map.entry("engine.PropagateLoopCountToLexicalSingleCaller", "false"),
          // An idle compiler would start on large functions that have run forty times.
          Map.entry("engine.DynamicCompilationThresholdsMinScale", "1.0"),
          // A callback would be compiled anew for each queue that passes it other arguments.
          Map.entry("engine.ArgumentTypeSpeculation", "false"));

  /**
   * V8 takes as many arguments as its stack has room for, which is a little under this number. The
   * longest string is V8's own.
   */
  private static final Map<String, String> LIMITS =
      Map.of(
          "js.function-arguments-limit", "131072",
          "js.max-apply-argument-length", "131072",
          "js.string-length-limit", "536870888",
          "js.max-prototype-chain-length", "102400");

  /** Code that handles options or props meets more than the default five shapes, or keys. */
  private static final Map<String, String> CACHE_MORE =
      Map.of("js.property-cache-limit", "12", "js.frequency-based-property-cache-limit", "12");

  /** What the interpreter would note for the compiler's sake is left out too. */
  private static final Map<String, String> COMPILE_LATE =
      Map.ofEntries(
          Map.entry("engine.FirstTierCompilationThreshold", "5000000"),
          Map.entry("engine.LastTierCompilationThreshold", "10000000"),
          Map.entry("engine.OSRCompilationThreshold", "2000000"),
          Map.entry("engine.ReturnTypeSpeculation", "false"),
          Map.entry("engine.Splitting", "false"));

  final SharedCode shared = new SharedCode();
  final int bigIntBits;
  final boolean isInspected;

  private final org.graalvm.polyglot.Engine engine;

  private final Use use;
  private boolean hasHadAgent;
  private boolean hasWelcomed;
  private @Nullable Engine forOthers;

  /** What an engine is tuned for. */
  protected enum Use {
    MANY_RUNS,
    ONE_RUN,
    /** The agents of a program that has its JVM to itself. */
    ONE_PROGRAM,
    SHORT_RUNS
  }

  protected Engine(Use use) {
    this(use, Map.of(), 0, null);
  }

  /** Makes an engine with lower limits than V8's. With 0 bits, a BigInt has none. */
  protected Engine(
      Use use, Map<String, String> lower, int bigIntBits, @Nullable Inspector inspector) {
    this.isInspected = inspector != null;
    this.bigIntBits = bigIntBits;
    this.use = use;
    if (use != Use.MANY_RUNS) {
      CompilerStart.defer();
    }
    Map<String, String> tuning =
        switch (use) {
          case MANY_RUNS, ONE_PROGRAM -> Map.of();
          case ONE_RUN -> Map.of("engine.DisableCodeSharing", "true");
          case SHORT_RUNS -> hasJit() ? COMPILE_LATE : Map.of();
        };
    var builder = org.graalvm.polyglot.Engine.newBuilder("js");
    if (System.getProperty("polyglot.log.file") == null) {
      builder.logHandler(OutputStream.nullOutputStream());
    }
    builder
        .allowExperimentalOptions(true)
        .option("engine.WarnInterpreterOnly", "false")
        .option("js.ecmascript-version", "staging")
        .option("js.v8-compat", "true")
        .option("js.source-phase-imports", "true")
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
        .option("js.locale", Locales.DEFAULT)
        .options(LIMITS)
        .options(lower)
        .options(CACHE_MORE)
        .options(hasJit() ? COMPILE_LESS : Map.of())
        .options(tuning);
    engine = inspector == null ? builder.build() : inspector.build(builder);
  }

  /** Returns whether JavaScript is compiled to machine code on this JVM, or only interpreted. */
  public static boolean hasJit() {
    return !Truffle.getRuntime().getName().equals("Interpreted");
  }

  /** The code of an engine for one run is its first agent's alone. Its workers share another's. */
  synchronized Engine forNextAgent() {
    if (use != Use.ONE_RUN || !hasHadAgent) {
      hasHadAgent = true;
      return this;
    }
    if (forOthers == null) {
      forOthers = new Engine(Use.ONE_PROGRAM);
    }
    return forOthers;
  }

  /** Call it on the thread of each new agent. */
  synchronized void welcome(JSContext code) {
    if (!hasWelcomed && use == Use.SHORT_RUNS) {
      CompilerStart.inALongRun(code.getEmptyFunctionCallTarget());
    } else if (!hasWelcomed && use != Use.MANY_RUNS) {
      CompilerHold.begin(code.getEmptyFunctionCallTarget());
    }
    hasWelcomed = true;
  }

  /** Only agents of one locale share code. */
  Context newContext(String locale) {
    Context.Builder builder = Context.newBuilder("js").engine(engine);
    return (locale.equals(Locales.DEFAULT) ? builder : builder.option("js.locale", locale)).build();
  }

  @Override
  public synchronized void close() {
    if (forOthers != null) {
      forOthers.close();
    }
    engine.close();
  }
}
