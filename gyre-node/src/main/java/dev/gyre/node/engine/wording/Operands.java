package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.frame.Frame;
import com.oracle.truffle.api.frame.FrameSlotKind;
import com.oracle.truffle.api.frame.MaterializedFrame;
import com.oracle.truffle.api.instrumentation.InstrumentableNode.WrapperNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.js.nodes.access.IteratorNextUnaryNode;
import com.oracle.truffle.js.nodes.access.JSConstantNode;
import com.oracle.truffle.js.nodes.access.JSReadFrameSlotNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.access.PropertyNode;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSNonProxyObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks again at the operands of an expression that threw, without running any code. */
final class Operands {
  private Operands() {}

  /** Returns a node's children, less the wrappers that a trace puts around them. */
  static List<Node> of(Node node) {
    List<Node> operands = new ArrayList<>();
    for (Node child : node.getChildren()) {
      operands.add(bare(child));
    }
    return operands;
  }

  static Node bare(Node node) {
    return node instanceof WrapperNode wrapper ? wrapper.getDelegateNode() : node;
  }

  /** Follows the translator's temporary variables back to the expression that they hold. */
  static Node origin(Node operand) {
    Node node = bare(operand);
    Node held = null;
    if (node instanceof JSWriteFrameSlotNode write) {
      held = write.getRhs();
    } else if (node instanceof JSReadFrameSlotNode read && Spelling.codeOf(read).isEmpty()) {
      held = writeOf(read);
    }
    return held == null ? node : origin(held);
  }

  /** Returns whether an {@link #origin} is the item of a {@code for...of}. */
  static boolean isLoopItem(Node node) {
    return node instanceof PropertyNode item
        && origin(item.getTarget()) instanceof IteratorNextUnaryNode;
  }

  private static @Nullable Node writeOf(JSReadFrameSlotNode read) {
    for (Node around = read.getParent(); around != null; around = around.getParent()) {
      for (JSWriteFrameSlotNode write :
          NodeUtil.findAllNodeInstances(around, JSWriteFrameSlotNode.class)) {
        if (write.getSlotIndex() == read.getSlotIndex()
            && write.getIdentifier().equals(read.getIdentifier())
            && !NodeUtil.findAllNodeInstances(write, JSReadFrameSlotNode.class).contains(read)) {
          return write;
        }
      }
    }
    return null;
  }

  /** Returns the value of a literal, a variable or a chain of data properties, or else null. */
  static @Nullable Object valueOf(Node operand, @Nullable Frame frame) {
    Node node = bare(operand);
    if (node instanceof JSConstantNode constant) {
      return constant.getValue();
    }
    if (node instanceof PropertyNode property) {
      return valueOf(property.getTarget(), frame) instanceof JSObject owner
          ? member(owner, property.getPropertyKey())
          : null;
    }
    return node instanceof JSReadFrameSlotNode variable && frame != null
        ? read(variable, frame.materialize())
        : null;
  }

  private static @Nullable Object member(JSObject owner, Object key) {
    JSDynamicObject holder = owner;
    for (; holder instanceof JSNonProxyObject plain; holder = plain.getPrototypeOf()) {
      if (plain.hasOwnProperty(key)) {
        return JSRuntime.getDataProperty(plain, key);
      }
    }
    return holder == Null.instance ? Undefined.instance : null;
  }

  private static @Nullable Object read(JSReadFrameSlotNode variable, MaterializedFrame frame) {
    Frame scope;
    try {
      scope = variable.getLevelFrameNode().executeFrame(frame);
    } catch (ClassCastException | IllegalStateException | IndexOutOfBoundsException left) {
      // The throw has unwound the block that held the variable.
      return null;
    }
    int slot = variable.getSlotIndex();
    boolean isThere =
        scope != null
            && slot < scope.getFrameDescriptor().getNumberOfSlots()
            && variable.getIdentifier().equals(scope.getFrameDescriptor().getSlotName(slot))
            && scope.getTag(slot) != FrameSlotKind.Illegal.tag;
    Object value = isThere ? scope.getValue(slot) : null;
    return value instanceof JSObject || JSRuntime.isJSPrimitive(value) ? value : null;
  }
}
