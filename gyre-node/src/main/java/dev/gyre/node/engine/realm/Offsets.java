package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.source.SourceSection;
import com.oracle.truffle.js.runtime.GraalJSException.JSStackTraceElement;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.List;

/** A method of call sites, made to heed the offsets of a script's {@link Origin}. */
record Offsets(String method, Object original) implements NativeFunction {
  static void install(JSRealm realm) {
    JSDynamicObject prototype = realm.getCallSitePrototype();
    for (String method : List.of("getLineNumber", "getColumnNumber", "toString")) {
      Object key = Strings.fromJavaString(method);
      NativeFunction heeding = new Offsets(method, JSObject.get(prototype, key));
      JSObject.set(prototype, key, NativeCall.toFunction(realm, method, heeding));
    }
  }

  @Override
  public Object call(Arguments args) {
    Object plain = JSRuntime.call(original, args.receiver(), JSArguments.EMPTY_ARGUMENTS_ARRAY);
    JSStackTraceElement frame = CallSites.frameOf(args.receiver());
    SourceSection code = CallSites.enclosing(frame);
    PlacedText text = code == null ? null : PlacedText.of(code.getSource());
    if (text == null) {
      return plain;
    }
    int line = text.line(frame.getLineNumber());
    int column = text.column(frame.getLineNumber(), frame.getColumnNumber());
    return switch (method) {
      case "getLineNumber" -> line;
      case "getColumnNumber" -> column;
      default -> plain.toString().replaceFirst(":\\d+:\\d+(?=\\)?$)", ":" + line + ":" + column);
    };
  }
}
