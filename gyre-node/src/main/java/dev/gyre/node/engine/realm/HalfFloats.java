package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;

/** GraalJS converts 16-bit floats with methods that came in JDK 20, and crashes without them. */
final class HalfFloats {
  private HalfFloats() {}

  /** Takes them away where they cannot work, so that a program's feature test says so. */
  static void removeIfBroken(JSRealm realm) {
    if (Runtime.version().feature() >= 20) {
      return;
    }
    JSDynamicObject global = realm.getGlobalObject();
    remove(global, "Float16Array");
    remove((JSDynamicObject) JSObject.get(global, Strings.constant("Math")), "f16round");
    remove(realm.getDataViewPrototype(), "getFloat16");
    remove(realm.getDataViewPrototype(), "setFloat16");
  }

  private static void remove(JSDynamicObject owner, String name) {
    JSObject.delete(owner, Strings.constant(name));
  }
}
