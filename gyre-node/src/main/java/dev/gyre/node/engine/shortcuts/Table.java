package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.runtime.builtins.JSDictionary;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.Set;

/**
 * The object of {@code delete object[key]}. The engine moves all the later properties to fill the
 * gap, so one that serves as a table becomes a hash table here. That slows its other uses, so it
 * happens only once deleting has been dear at this place.
 */
final class Table extends JavaScriptNode {
  /** With fewer properties, a deletion is cheap if one was made from that shape before. */
  private static final int LARGE = 32;

  /** The work that is put up with, in properties moved. */
  private static final int PATIENCE = 20_000;

  private final BranchProfile converts = BranchProfile.create();
  @Child private JavaScriptNode operand;

  /** Threads that share this code may lose a count, which does no harm. */
  private int work;

  Table(JavaScriptNode operand) {
    this.operand = operand;
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object value = operand.execute(frame);
    if (value instanceof JSObject object && isDue(object.getShape())) {
      converts.enter();
      convert(object);
    }
    return value;
  }

  private boolean isDue(Shape shape) {
    int count = shape.getPropertyCount();
    if (shape.getDynamicType() != JSOrdinary.INSTANCE || (count < LARGE && !shape.isLeaf())) {
      return false;
    }
    work = Math.min(work + Math.max(count, LARGE), PATIENCE);
    return work == PATIENCE;
  }

  /** As a hash table, a prototype would slow every call of its methods. */
  @TruffleBoundary
  private static void convert(JSObject object) {
    if (!object.getShape().hasProperty(JSObject.CONSTRUCTOR)) {
      JSDictionary.makeDictionaryObject(object, "delete");
    }
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new Table(cloneUninitialized(operand, tags));
  }
}
