package dev.gyre.node.engine;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JavaScriptRootNode;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;

/** The body of a JavaScript function that is written in Java. It skips the polyglot layer. */
final class NativeCall extends JavaScriptRootNode {
  private final NativeFunction function;

  private NativeCall(JSRealm realm, NativeFunction function) {
    super(realm.getContext().getLanguage());
    this.function = function;
  }

  static Object toFunction(JSRealm realm, String name, NativeFunction function) {
    return JSFunction.create(
        realm,
        JSFunctionData.createCallOnly(
            realm.getContext(),
            new NativeCall(realm, function).getCallTarget(),
            0,
            Strings.fromJavaString(name)));
  }

  @Override
  public Object execute(VirtualFrame frame) {
    return call(getRealm(), frame.getArguments());
  }

  @TruffleBoundary
  private Object call(JSRealm realm, Object[] frameArguments) {
    try {
      return Values.toJs(realm, function.call(new Arguments(realm, frameArguments)));
    } catch (JsError error) {
      throw Values.toError(realm, error).getException();
    }
  }
}
