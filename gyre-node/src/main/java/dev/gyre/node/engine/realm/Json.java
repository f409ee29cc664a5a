package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import dev.gyre.node.engine.data.JsonReader;
import dev.gyre.node.engine.shortcuts.Shortcut;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A realm's {@code JSON}. Java reads with the same parser, so that no second one slows the start.
 */
public final class Json {
  /** Stands for JSON's null. */
  public static final Object NULL = Null.instance;

  private Json() {}

  static void install(JSRealm realm) {
    var json = (JSDynamicObject) JSObject.get(realm.getGlobalObject(), Strings.constant("JSON"));
    if (Shortcut.JSON.isOn()) {
      StandIns.put(realm, json, QuickParse.PARSE);
    }
    StandIns.put(realm, json, DeepJson.STRINGIFY);
  }

  /**
   * Returns some members of a JSON object, or nothing if the text is not one. Objects become
   * ordered maps, arrays lists, and strings strings.
   */
  public static Optional<Map<String, Object>> members(Realm realm, String text, List<String> keys) {
    try {
      Object parsed = new JsonReader(realm.js(), realm.agent().shapes(), text).read();
      if (!(parsed instanceof JSObject object) || JSArray.isJSArray(parsed)) {
        return Optional.empty();
      }
      Map<String, Object> members = new LinkedHashMap<>();
      for (String key : keys) {
        TruffleString name = Strings.fromJavaString(key);
        if (JSObject.hasOwnProperty(object, name)) {
          members.put(key, toJava(JSObject.get(object, name)));
        }
      }
      return Optional.of(members);
    } catch (JSException malformed) {
      return Optional.empty();
    }
  }

  private static Object toJava(Object value) {
    if (!(value instanceof JSObject object)) {
      return value instanceof TruffleString text ? Strings.toJavaString(text) : value;
    }
    Map<String, Object> members = new LinkedHashMap<>();
    for (TruffleString key : JSObject.enumerableOwnNames(object)) {
      members.put(Strings.toJavaString(key), toJava(JSObject.get(object, key)));
    }
    return JSArray.isJSArray(object) ? new ArrayList<>(members.values()) : members;
  }
}
