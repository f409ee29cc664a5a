package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.nodes.NodeUtil;
import com.oracle.truffle.js.builtins.json.JSONBuiltinsFactory.JSONStringifyNodeGen;
import com.oracle.truffle.js.builtins.json.JSONData;
import com.oracle.truffle.js.builtins.json.JSONStringifyStringNode;
import com.oracle.truffle.js.nodes.function.JSBuiltin;
import com.oracle.truffle.js.nodes.function.JSBuiltinNode;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.objects.JSObject;
import dev.gyre.node.engine.data.JsonWriter;
import dev.gyre.node.engine.shortcuts.Shortcut;

/**
 * {@code JSON.stringify}. With its shortcut off, the engine's, but for its limit of 1,000 levels.
 */
final class DeepJson extends JSONStringifyStringNode {
  static final JSBuiltin STRINGIFY = StandIns.declare("JSON", "stringify", 3, DeepJson::body);

  private static final class State extends JSONData {
    State(JSONData options) {
      super(options.getGap(), options.getReplacerFnObj(), options.getPropertyList());
    }

    @Override
    public boolean stackTooDeep() {
      return stack.size() > JsonWriter.DEEPEST;
    }
  }

  @Child private JSONStringifyStringNode writer;

  private DeepJson(JSContext context, JSONStringifyStringNode writer) {
    super(context);
    this.writer = writer;
  }

  private static JSBuiltinNode body(JSContext context, JSBuiltin builtin) {
    JSBuiltinNode body =
        JSONStringifyNodeGen.create(context, builtin, StandIns.argumentsOf(builtin));
    var writer = NodeUtil.findFirstNodeInstance(body, JSONStringifyStringNode.class);
    NodeUtil.replaceChild(body, writer, new DeepJson(context, writer));
    return body;
  }

  @Override
  @TruffleBoundary
  public Object execute(Object options, Object key, JSObject holder) {
    if (Shortcut.JSON.isOn()) {
      JSRealm realm = getRealm();
      return new JsonWriter(realm, Agent.of(realm).shapes(), (JSONData) options).write(holder);
    }
    return writer.execute(new State((JSONData) options), key, holder);
  }
}
