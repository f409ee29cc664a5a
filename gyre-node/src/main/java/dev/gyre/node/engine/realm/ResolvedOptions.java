package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;

/**
 * Has a date format call the JVM's zone {@code UTC} where the JVM says {@code Etc/UTC}. Looking at
 * that zone beforehand would slow every start.
 */
record ResolvedOptions(Object original) implements NativeFunction {
  private static final TruffleString NAME = Strings.constant("resolvedOptions");
  private static final TruffleString ZONE = Strings.constant("timeZone");

  static void install(JSRealm realm) {
    JSDynamicObject prototype = realm.getDateTimeFormatPrototype();
    NativeFunction method = new ResolvedOptions(JSObject.get(prototype, NAME));
    JSObject.set(prototype, NAME, NativeCall.toFunction(realm, "resolvedOptions", method));
  }

  @Override
  public Object call(Arguments args) {
    JSObject options =
        (JSObject) JSRuntime.call(original, args.receiver(), JSArguments.EMPTY_ARGUMENTS_ARRAY);
    if (JSObject.get(options, ZONE).toString().equals("Etc/UTC")) {
      JSObject.set(options, ZONE, Strings.constant("UTC"));
    }
    return options;
  }
}
