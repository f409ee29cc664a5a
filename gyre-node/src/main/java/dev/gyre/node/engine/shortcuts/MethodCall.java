package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.api.nodes.ExplodeLoop;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.JSBuiltinsContainer;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.access.JSTargetableNode;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode.InvokeNode;
import com.oracle.truffle.js.nodes.function.SpreadArgumentNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call of a method whose name suggests a built-in that can be done on the spot. */
final class MethodCall extends InvokeNode {
  /** The common case of a built-in. */
  interface Builtin {
    /** Returns the call's result, or null if it did nothing and the call must be made. */
    @Nullable Object attempt(Object[] arguments);
  }

  @Children private final JavaScriptNode[] arguments;
  private final Builtin shortcut;

  MethodCall(JSTargetableNode method, JavaScriptNode[] arguments, Builtin shortcut) {
    super(null, method, (byte) 0);
    this.arguments = arguments;
    this.shortcut = shortcut;
  }

  static boolean suits(JavaScriptNode[] arguments) {
    for (JavaScriptNode argument : arguments) {
      if (argument instanceof SpreadArgumentNode) {
        return false;
      }
    }
    return true;
  }

  /** Returns what the built-in of that name has in common in all realms of {@code context}. */
  static JSFunctionData builtin(JSContext context, JSBuiltinsContainer owner, TruffleString name) {
    return owner.lookupFunctionByKey(name).createFunctionData(context);
  }

  static boolean is(Object value, JSFunctionData builtin) {
    return value instanceof JSFunctionObject function && function.getFunctionData() == builtin;
  }

  @Override
  public Object executeCall(Object[] call) {
    Object result = shortcut.attempt(call);
    return result != null ? result : super.executeCall(call);
  }

  @Override
  @ExplodeLoop
  protected Object[] createArguments(VirtualFrame frame, Object self, Object function) {
    Object[] call = JSArguments.createInitial(self, function, arguments.length);
    for (int i = 0; i < arguments.length; i++) {
      JSArguments.setUserArgument(call, i, arguments[i].execute(frame));
    }
    return call;
  }

  @Override
  protected JavaScriptNode[] getArgumentNodes() {
    return arguments;
  }

  /** For instruments that watch arguments, which Gyre's do not. */
  @Override
  protected void materializeInstrumentableArguments() {}

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new MethodCall(
        cloneUninitialized(functionTargetNode, tags),
        cloneUninitialized(arguments, tags),
        shortcut);
  }
}
