package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.FrameDescriptor;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;

/**
 * Realms share the body of a function that is written in Java, so what one realm's copy needs goes
 * where a closure keeps its variables.
 */
final class Closures {
  private static final FrameDescriptor NO_VARIABLES = new FrameDescriptor();

  private Closures() {}

  static MaterializedFrame over(Object value) {
    return Truffle.getRuntime().createMaterializedFrame(new Object[] {value}, NO_VARIABLES);
  }

  /** Returns the value of the function that was called with these frame arguments. */
  static Object valueOf(Object[] call) {
    JSFunctionObject called = (JSFunctionObject) JSArguments.getFunctionObject(call);
    return called.getEnclosingFrame().getArguments()[0];
  }
}
