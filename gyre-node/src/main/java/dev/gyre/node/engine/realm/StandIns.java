package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.arguments.AccessIndexedArgumentNode;
import com.oracle.truffle.js.nodes.function.BuiltinNodeFactory;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.Arrays;

/** Puts a function of Gyre's in the place of one of the engine's. */
final class StandIns {
  private StandIns() {}

  static JSBuiltin declare(String owner, String name, int length, BuiltinNodeFactory body) {
    int flags = JSAttributes.getDefaultNotEnumerable();
    return new JSBuiltin(Strings.constant(owner), Strings.constant(name), length, flags, body);
  }

  /** Returns the operands for the engine's own node of a function. */
  static JavaScriptNode[] argumentsOf(JSBuiltin function) {
    JavaScriptNode[] arguments = new JavaScriptNode[function.getLength()];
    Arrays.setAll(arguments, AccessIndexedArgumentNode::create);
    return arguments;
  }

  static void put(JSRealm realm, JSDynamicObject owner, JSBuiltin by) {
    JSObject.set(
        owner, by.getKey(), JSFunction.create(realm, by.createFunctionData(realm.getContext())));
  }
}
