package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.profiles.BranchProfile;
import com.oracle.truffle.js.builtins.ArrayIteratorPrototypeBuiltins;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.IteratorGetNextValueNode;
import com.oracle.truffle.js.nodes.access.JSConstantNode;
import com.oracle.truffle.js.nodes.access.ReadElementNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSAbstractArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.objects.IteratorRecord;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes an iterator's next value, for a loop, a spread or a pattern. An array's own iterator is
 * spared the call of {@code next}, and the object that it would return.
 */
final class ArrayStep extends IteratorGetNextValueNode {
  private final JSContext context;
  private final JSFunctionData next;
  private final BranchProfile general = BranchProfile.create();

  /** Null unless this is in a pattern, which has undefined for each value after the last. */
  @Child private @Nullable JavaScriptNode readIterator;

  @Child private @Nullable ReadElementNode readElement;

  ArrayStep(JSContext context, @Nullable JavaScriptNode readIterator) {
    super(
        context,
        null,
        JSConstantNode.create(readIterator == null ? null : Undefined.instance),
        readIterator != null,
        true);
    this.context = context;
    this.readIterator = readIterator;
    next = MethodCall.builtin(context, ArrayIteratorPrototypeBuiltins.BUILTINS, Strings.NEXT);
  }

  /** Puts one in the place of the engine's, and returns the spread. */
  static JavaScriptNode into(JavaScriptNode spread, JSContext context) {
    return Parts.replace(spread, IteratorGetNextValueNode.class, new ArrayStep(context, null));
  }

  @Override
  @SuppressWarnings("NullAway") // Only a pattern runs it as an expression.
  public Object execute(VirtualFrame frame) {
    return execute(frame, (IteratorRecord) readIterator.execute(frame));
  }

  /** Outside a pattern, it returns null after the last value. */
  @Override
  public @Nullable Object execute(VirtualFrame frame, IteratorRecord record) {
    if (!(record.getIterator() instanceof JSArrayIteratorObject iterator
        && iterator.getIteratedObject() instanceof JSArrayObject array
        && iterator.getIterationKind() == JSRuntime.ITERATION_KIND_VALUE
        && iterator.getNextIndex() < Integer.MAX_VALUE
        && MethodCall.is(record.getNextMethod(), next))) {
      general.enter();
      return iteratorStepAndGetValue(frame, record);
    }
    if (readElement == null) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      readElement = insert(ReadElementNode.create(context));
    }
    int index = (int) iterator.getNextIndex();
    // It stays so if an element's getter throws.
    record.setDone(true);
    if (index >= JSAbstractArray.arrayGetLength(array)) {
      iterator.setIteratedObject(Undefined.instance);
      return readIterator == null ? null : Undefined.instance;
    }
    iterator.setNextIndex(index + 1L);
    Object value = readElement.executeWithTargetAndIndex(array, index);
    record.setDone(false);
    return value;
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new ArrayStep(context, cloneUninitialized(readIterator, tags));
  }
}
