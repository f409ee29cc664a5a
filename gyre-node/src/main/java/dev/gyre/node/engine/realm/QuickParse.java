package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.Tag;
import com.oracle.truffle.js.builtins.json.JSONBuiltinsFactory.JSONParseNodeGen;
import com.oracle.truffle.js.nodes.JavaScriptNode;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import dev.gyre.node.engine.data.JsonReader;
import java.util.Set;

/** {@code JSON.parse}. A call with a reviver is left to the engine. */
final class QuickParse extends JSBuiltinNode {
  static final JSBuiltin PARSE = StandIns.declare("JSON", "parse", 2, QuickParse::new);

  @Child private JSBuiltinNode general;

  private QuickParse(JSContext context, JSBuiltin builtin) {
    super(context, builtin);
    general = JSONParseNodeGen.create(context, builtin, StandIns.argumentsOf(builtin));
  }

  @Override
  public Object execute(VirtualFrame frame) {
    Object[] call = frame.getArguments();
    return JSRuntime.isCallable(Arguments.at(call, 1))
        ? general.execute(frame)
        : read(getRealm(), Arguments.at(call, 0));
  }

  @TruffleBoundary(transferToInterpreterOnException = false)
  private static Object read(JSRealm realm, Object text) {
    return new JsonReader(realm, Agent.of(realm).shapes(), JSRuntime.toJavaString(text)).read();
  }

  @Override
  public JavaScriptNode[] getArguments() {
    return general.getArguments();
  }

  @Override
  protected JavaScriptNode copyUninitialized(Set<Class<? extends Tag>> tags) {
    return new QuickParse(getContext(), getBuiltin());
  }
}
