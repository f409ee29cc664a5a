package dev.gyre.node.engine.data;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.array.ScriptArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import java.util.Arrays;

/** Finds, without running any of the program's code, that two trees of plain data are alike. */
public final class Likeness {
  /** It also ends the walk of a cycle. */
  private static final int DEEPEST = 32;

  private final JSRealm realm;
  private final Shapes shapes;

  public Likeness(JSRealm realm, Shapes shapes) {
    this.realm = realm;
    this.shapes = shapes;
  }

  /**
   * Returns true only if both are the same value, or plain objects or arrays without holes that
   * have such values under the same keys, in the same order. False tells nothing.
   */
  public boolean areSurelyAlike(Object a, Object b) {
    return alike(a, b, 0);
  }

  private boolean alike(Object a, Object b, int depth) {
    if (a == b) {
      return true;
    } else if (a instanceof JSObject left && b instanceof JSObject right) {
      return depth < DEEPEST && objects(left, right, depth + 1);
    } else if (a.getClass() == b.getClass()
        && (a instanceof TruffleString || a instanceof Integer || a instanceof Double)) {
      return a.equals(b);
    }
    return JSRuntime.isSameValue(a, b);
  }

  private boolean objects(JSObject a, JSObject b, int depth) {
    Fields left = shapes.of(a);
    Fields right = a.getShape() == b.getShape() ? left : shapes.of(b);
    JSDynamicObject plain = left.isArray ? realm.getArrayPrototype() : realm.getObjectPrototype();
    if (!(left.isArray ? right.isArray : left.isOrdinary && right.isOrdinary)
        || !left.isData
        || !right.isData
        || JSObjectUtil.getPrototype(a) != plain
        || JSObjectUtil.getPrototype(b) != plain
        || !Arrays.equals(left.keys, right.keys)) {
      return false;
    }
    for (int i = 0; i < left.keys.length; i++) {
      if (!alike(left.get(a, i), right.get(b, i), depth)) {
        return false;
      }
    }
    TruffleSafepoint.poll(null);
    return !left.isArray || elements((JSArrayObject) a, (JSArrayObject) b, depth);
  }

  private boolean elements(JSArrayObject a, JSArrayObject b, int depth) {
    ScriptArray left = a.getArrayType();
    ScriptArray right = b.getArrayType();
    long length = left.length(a);
    for (long i = 0; i < length; i++) {
      if (!left.hasElement(a, i)
          || !right.hasElement(b, i)
          || !alike(left.getElement(a, i), right.getElement(b, i), depth)) {
        return false;
      }
    }
    return length == right.length(b);
  }
}
