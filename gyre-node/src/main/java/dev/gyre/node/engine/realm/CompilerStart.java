package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.TruffleRuntime;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.function.Consumer;

/**
 * Truffle starts its compiler with the first function that it makes, which costs a second of CPU
 * that a short script never earns back. It also starts it for the first compilation, if need be.
 */
final class CompilerStart {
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
}
