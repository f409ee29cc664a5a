package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;

/** The body of a JavaScript function that is written in Java. It skips the polyglot layer. */
final class NativeCall extends JavaScriptRootNode {
  NativeCall(JSContext context) {
    super(context.getLanguage());
  }

  static JSFunctionObject toFunction(JSRealm realm, String name, NativeFunction function) {
    return JSFunction.create(
        realm, SharedCode.of(realm).nativeBody(realm.getContext(), name), Closures.over(function));
  }

  @Override
  public Object execute(VirtualFrame frame) {
    return call(getRealm(), frame.getArguments());
  }

  @TruffleBoundary
  private Object call(JSRealm realm, Object[] frameArguments) {
    NativeFunction function = (NativeFunction) Closures.valueOf(frameArguments);
    try {
      return Values.toJs(realm, function.call(new Arguments(realm, frameArguments)));
    } catch (JsError error) {
      throw Values.toError(realm, error).getException();
    }
  }
}
