package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.TruffleRuntime;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Truffle starts its compiler with the first function that it makes, which costs a second of CPU
 * that a short script never earns back. It also starts it for the first compilation, if need be.
 */
final class CompilerStart {
  private static final long LONG_RUN_NANOS = 2_000_000_000L;

  private CompilerStart() {}

  static boolean isInBackground() {
    return Engine.hasJit() && System.getProperty("polyglot.engine.BackgroundCompilation") == null;
  }

  /**
   * Leaves the start to the first compilation, by making it seem to be under way. Call it before
   * the first engine is made, with Truffle on the class path.
   */
  static void defer() {
    // Otherwise Truffle would wait for the start that is not under way.
    if (!isInBackground()) {
      return;
    }
    TruffleRuntime runtime = Truffle.getRuntime();
    String underWay = "initializationTask";
    Class<?> task = PrivateFields.field(runtime.getClass(), underWay).getType();
    Method create =
        PrivateFields.method(task, "createInitializationTask", WeakReference.class, Consumer.class);
    PrivateFields.set(
        runtime.getClass(),
        underWay,
        runtime,
        PrivateFields.call(create, null, new WeakReference<>(null), null));
  }

  /**
   * Starts it if the run goes on, even with nothing to compile. Until then HotSpot may not compile
   * the methods by which each function is called and finds its context, and the interpreter loses a
   * third of its speed.
   */
  static void inALongRun(CallTarget anyOfTheEngine) {
    if (isInBackground()) {
      Thread starter = new Thread(null, () -> startLater(anyOfTheEngine), "gyre-jit", 0, false);
      starter.setDaemon(true);
      starter.start();
    }
  }

  private static void startLater(CallTarget any) {
    LockSupport.parkNanos(LONG_RUN_NANOS);
    TruffleRuntime runtime = Truffle.getRuntime();
    Class<?> function = PrivateFields.classNamed("com.oracle.truffle.compiler.TruffleCompilable");
    PrivateFields.call(
        PrivateFields.method(runtime.getClass(), "getTruffleCompiler", function), runtime, any);
  }
}
