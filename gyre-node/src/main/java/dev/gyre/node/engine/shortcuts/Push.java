package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.ArrayPrototypeBuiltins;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.dyn.ZeroBasedObjectArray;
import com.oracle.truffle.js.runtime.builtins.JSAbstractArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import org.jspecify.annotations.Nullable;

/** {@code array.push(...)}, to an array of objects that has room, no holes and no restrictions. */
final class Push implements MethodCall.Builtin {
  static final TruffleString NAME = Strings.constant("push");

  private final JSFunctionData push;
  private final Assumption noInheritedElements;

  Push(JSContext context) {
    push = MethodCall.builtin(context, ArrayPrototypeBuiltins.BUILTINS, NAME);
    noInheritedElements = context.getArrayPrototypeNoElementsAssumption();
  }

  @Override
  @ExplodeLoop
  public @Nullable Object attempt(Object[] call) {
    if (!(MethodCall.is(JSArguments.getFunctionObject(call), push)
        && JSArguments.getThisObject(call) instanceof JSArrayObject array
        && array.getArrayType() == ZeroBasedObjectArray.createZeroBasedObjectArray()
        && noInheritedElements.isValid())) {
      return null;
    }
    Object[] elements = CompilerDirectives.castExact(array.getArray(), Object[].class);
    int length = JSAbstractArray.arrayGetUsedLength(array);
    int count = JSArguments.getUserArgumentCount(call);
    if (JSAbstractArray.arrayGetLength(array) != length || count > elements.length - length) {
      return null;
    }
    for (int i = 0; i < count; i++) {
      elements[length + i] = JSArguments.getUserArgument(call, i);
    }
    JSAbstractArray.arraySetUsedLength(array, length + count);
    JSAbstractArray.arraySetLength(array, length + count);
    return length + count;
  }
}
