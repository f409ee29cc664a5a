package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.js.nodes.JavaScriptNode;

/** A node that gives a boolean, which the engine therefore need not convert. */
abstract class Condition extends JavaScriptNode {
  @Override
  public abstract boolean executeBoolean(VirtualFrame frame);

  @Override
  public final Object execute(VirtualFrame frame) {
    return executeBoolean(frame);
  }

  @Override
  public final boolean isResultAlwaysOfType(Class<?> type) {
    return type == boolean.class;
  }
}
