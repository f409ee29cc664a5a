package dev.gyre.node.engine.shortcuts;

import static dev.gyre.node.engine.shortcuts.Parts.child;
import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.Truffle;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.LoopNode;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.IteratorNextUnaryNode;
import com.oracle.truffle.js.nodes.access.IteratorStepNode;
import com.oracle.truffle.js.nodes.access.IteratorValueNode;
import com.oracle.truffle.js.nodes.access.JSReadFrameSlotNode;
import com.oracle.truffle.js.nodes.access.JSWriteFrameSlotNode;
import com.oracle.truffle.js.nodes.control.IteratorCloseWrapperNode;
import com.oracle.truffle.js.nodes.control.WhileNode;
import com.oracle.truffle.js.runtime.objects.IteratorRecord;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The test of a {@code for...in}: stores the next key, if there is one. The engine treats the loop
 * as a {@code for...of}, with a call and an object for each key.
 */
final class ForInStep extends Condition {
  /** How far a loop over a plain object has come. */
  static final class Keys {
    private final JSObject object;
    private final Shape shape;
    private final TruffleString[] keys;
    private int next;

    Keys(JSObject object, TruffleString[] keys) {
      this.object = object;
      this.shape = object.getShape();
      this.keys = keys;
    }
  }

  private final BranchProfile reshaped = BranchProfile.create();
  @Child private JavaScriptNode readStart;
  @Child private JSWriteFrameSlotNode writeKey;
  @Child private @Nullable IteratorStepNode step;
  @Child private @Nullable IteratorValueNode value;

  private ForInStep(JavaScriptNode readStart, JSWriteFrameSlotNode writeKey) {
    this.readStart = readStart;
    this.writeKey = writeKey;
  }

  /** Makes a {@code while} loop of the parts of the engine's own. */
  static LoopNode rebuild(LoopNode original) {
    Node loop = (Node) original.getRepeatingNode();
    Node next = child(loop, IteratorNextUnaryNode.class);
    if (next == null) {
      // The engine builds a `for await` with the same call.
      return original;
    }
    ForInStep test =
        new ForInStep(
            requireNonNull(child(next, JSReadFrameSlotNode.class)),
            requireNonNull(child(loop, JSWriteFrameSlotNode.class)));
    Node closing = requireNonNull(child(loop, IteratorCloseWrapperNode.class));
    JavaScriptNode body = child(closing, JavaScriptNode.class);
    return Truffle.getRuntime().createLoopNode(WhileNode.createWhileDoRepeatingNode(test, body));
  }

  @Override
  public boolean executeBoolean(VirtualFrame frame) {
    IteratorRecord start = (IteratorRecord) readStart.execute(frame);
    Object key = start.getIterator() instanceof Keys keys ? next(keys) : next(start);
    if (key == null) {
      return false;
    }
    writeKey.executeWrite(frame, key);
    return true;
  }

  private @Nullable Object next(Keys loop) {
    while (loop.next < loop.keys.length) {
      TruffleString key = loop.keys[loop.next++];
      if (loop.object.getShape() == loop.shape) {
        return key;
      }
      reshaped.enter();
      if (JSObject.hasProperty(loop.object, key)) {
        return key;
      }
    }
    return null;
  }

  private @Nullable Object next(IteratorRecord iterator) {
    if (step == null || value == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      step = insert(IteratorStepNode.create());
      value = insert(IteratorValueNode.create());
    }
    Object result = step.execute(iterator);
    return result instanceof Boolean ? null : value.execute(result);
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new ForInStep(cloneUninitialized(readStart, tags), cloneUninitialized(writeKey, tags));
  }
}
