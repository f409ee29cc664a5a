package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.FunctionPrototypeBuiltins;
import com.oracle.truffle.js.builtins.ObjectPrototypeBuiltins;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.objects.JSObject;
import org.jspecify.annotations.Nullable;

/** {@code hasOwnProperty.call(object, key)}, of a key that a {@code for...in} has just given. */
final class HasOwn implements MethodCall.Builtin {
  static final TruffleString NAME = Strings.constant("call");

  private final JSFunctionData functionCall;
  private final JSFunctionData hasOwn;
  private final Layouts layouts;

  HasOwn(JSContext context, Layouts layouts) {
    this.functionCall = MethodCall.builtin(context, FunctionPrototypeBuiltins.BUILTINS, NAME);
    this.hasOwn =
        MethodCall.builtin(
            context, ObjectPrototypeBuiltins.BUILTINS, Strings.constant("hasOwnProperty"));
    this.layouts = layouts;
  }

  @Override
  public @Nullable Object attempt(Object[] call) {
    boolean known =
        JSArguments.getUserArgumentCount(call) == 2
            && MethodCall.is(JSArguments.getFunctionObject(call), functionCall)
            && MethodCall.is(JSArguments.getThisObject(call), hasOwn)
            && JSArguments.getUserArgument(call, 0) instanceof JSObject object
            && layouts.isKnownKey(object, JSArguments.getUserArgument(call, 1));
    return known ? true : null;
  }
}
