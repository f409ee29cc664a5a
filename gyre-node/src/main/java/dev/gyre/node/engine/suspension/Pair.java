package dev.gyre.node.engine.suspension;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.control.ResumableNode;
import com.oracle.truffle.js.nodes.control.YieldException;
import java.util.Set;

/** Two operands of one expression. While the second is suspended, the first keeps its value. */
final class Pair {
  private record Kept(Object first) {}

  /** The variable of the frame that has the first's value, wrapped while it is kept. */
  @CompilationFinal private int slot;

  JavaScriptNode first(JavaScriptNode operand) {
    return new First(operand);
  }

  JavaScriptNode second(JavaScriptNode operand) {
    return new Second(operand);
  }

  private final class First extends JavaScriptNode {
    @Child private JavaScriptNode operand;

    First(JavaScriptNode operand) {
      this.operand = operand;
    }

    @Override
    public Object execute(VirtualFrame frame) {
      if (frame.getObject(slot) instanceof Kept kept) {
        return kept.first;
      }
      Object value = operand.execute(frame);
      frame.setObject(slot, value);
      return value;
    }

    @Override
    protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
      return new First(cloneUninitialized(operand, tags));
    }
  }

  private final class Second extends JavaScriptNode implements ResumableNode.WithObjectState {
    @Child private JavaScriptNode operand;

    Second(JavaScriptNode operand) {
      this.operand = operand;
    }

    @Override
    public JavaScriptNode asResumableNode(int stateSlot) {
      slot = stateSlot;
      return WithObjectState.super.asResumableNode(stateSlot);
    }

    @Override
    public Object execute(VirtualFrame frame) {
      return resume(frame, slot);
    }

    @Override
    public Object resume(VirtualFrame frame, int stateSlot) {
      Object first = getStateAndReset(frame, stateSlot);
      try {
        return operand.execute(frame);
      } catch (YieldException suspended) {
        setState(frame, stateSlot, first instanceof Kept ? first : new Kept(first));
        throw suspended;
      }
    }

    @Override
    protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
      return new Second(cloneUninitialized(operand, tags));
    }
  }
}
