package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.nodes.function.JSFunctionCallNode;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.objects.Undefined;
import org.jspecify.annotations.Nullable;

/**
 * The body of a function that loads another when first called, and passes every call on to it. Each
 * name has a body of its own, so that the compiler can see through it.
 */
final class Forwarder extends JavaScriptRootNode {
  private static final class Destination {
    final Object make;
    @Nullable Object function;

    Destination(Object make) {
      this.make = make;
    }
  }

  private static final class OnFirstCall implements JSFunctionData.CallTargetInitializer {
    @Override
    public void initializeRoot(JSFunctionData data) {
      data.setRootNode(new Forwarder(data));
    }

    @Override
    public void initializeCallTarget(
        JSFunctionData data, JSFunctionData.Target target, CallTarget root) {
      data.setCallTarget(root);
    }
  }

  private final TruffleString name;
  @Child private JSFunctionCallNode call = JSFunctionCallNode.createCall();

  private Forwarder(JSFunctionData data) {
    super(data.getContext().getLanguage());
    name = data.getName();
  }

  static JSFunctionData declare(JSContext context, TruffleString name, int length) {
    JSFunctionData data = JSFunctionData.create(context, length, name, false, false, true, false);
    data.setLazyInit(new OnFirstCall());
    return data;
  }

  static Object create(JSRealm realm, JSFunctionData declared, Object make) {
    return JSFunction.create(realm, declared, Closures.over(new Destination(make)));
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object[] given = frame.getArguments();
    Destination destination = (Destination) Closures.valueOf(given);
    Object function = destination.function != null ? destination.function : load(destination);
    return call.executeCall(
        JSArguments.create(
            JSArguments.getThisObject(given), function, JSArguments.extractUserArguments(given)));
  }

  @TruffleBoundary
  private Object load(Destination destination) {
    destination.function =
        JSRuntime.call(destination.make, Undefined.instance, new Object[] {name});
    return destination.function;
  }
}
