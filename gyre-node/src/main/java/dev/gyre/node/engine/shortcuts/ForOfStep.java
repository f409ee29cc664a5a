package dev.gyre.node.engine.shortcuts;

import static dev.gyre.node.engine.shortcuts.Parts.child;
import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.IteratorNextUnaryNode;
import com.oracle.truffle.js.nodes.access.JSReadFrameSlotNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.control.IteratorCloseWrapperNode;
import com.oracle.truffle.js.nodes.control.WhileNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.objects.IteratorRecord;
import java.util.Set;

/** The test of a {@code for...of}: stores the next value, if there is one. */
final class ForOfStep extends Condition {
  @Child private JavaScriptNode readIterator;
  @Child private JSWriteFrameSlotNode writeValue;
  @Child private ArrayStep step;

  private ForOfStep(JavaScriptNode readIterator, JSWriteFrameSlotNode writeValue, ArrayStep step) {
    this.readIterator = readIterator;
    this.writeValue = writeValue;
    this.step = step;
  }

  /** Makes a {@code while} loop of the parts of the engine's own. */
  static LoopNode rebuild(LoopNode original, JSContext context) {
    Node loop = (Node) original.getRepeatingNode();
    Node next = requireNonNull(child(loop, IteratorNextUnaryNode.class));
    ForOfStep test =
        new ForOfStep(
            requireNonNull(child(next, JSReadFrameSlotNode.class)),
            requireNonNull(child(loop, JSWriteFrameSlotNode.class)),
            new ArrayStep(context, null));
    JavaScriptNode body = child(loop, IteratorCloseWrapperNode.class);
    return Truffle.getRuntime().createLoopNode(WhileNode.createWhileDoRepeatingNode(test, body));
  }

  @Override
  public boolean executeBoolean(VirtualFrame frame) {
    Object value = step.execute(frame, (IteratorRecord) readIterator.execute(frame));
    if (value == null) {
      return false;
    }
    writeValue.executeWrite(frame, value);
    return true;
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new ForOfStep(
        cloneUninitialized(readIterator, tags),
        cloneUninitialized(writeValue, tags),
        cloneUninitialized(step, tags));
  }
}
