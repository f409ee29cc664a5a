package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.TruffleRuntime;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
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
    try {
      Field underWay = runtime.getClass().getDeclaredField("initializationTask");
      Method create =
          underWay
              .getType()
              .getDeclaredMethod("createInitializationTask", WeakReference.class, Consumer.class);
      underWay.setAccessible(true);
      create.setAccessible(true);
      underWay.set(runtime, create.invoke(null, new WeakReference<>(null), null));
    } catch (ReflectiveOperationException changed) {
      throw new LinkageError("This version of Truffle starts its compiler another way.", changed);
    }
  }
}
