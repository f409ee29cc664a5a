package dev.gyre.node.engine.data;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.array.ScriptArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
   * Returns true only if both are the same value, dates of the same time, or plain objects, maps,
   * sets or arrays without holes that have such keys and values in the same order. False tells
   * nothing.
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
    JSDynamicObject plain = plainPrototypeOf(a, left);
    if (plain == null
        || plainPrototypeOf(b, right) != plain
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
    if (a instanceof JSMapObject map) {
      return entries(map.getMap(), ((JSMapObject) b).getMap(), true, depth);
    } else if (a instanceof JSSetObject set) {
      return entries(set.getMap(), ((JSSetObject) b).getMap(), false, depth);
    } else if (a instanceof JSDateObject date) {
      return date.getTimeMillis() == ((JSDateObject) b).getTimeMillis();
    }
    return !left.isArray || elements((JSArrayObject) a, (JSArrayObject) b, depth);
  }

  /** Returns null for a kind of object that this does not compare. */
  private @Nullable JSDynamicObject plainPrototypeOf(JSObject object, Fields fields) {
    if (fields.isOrdinary) {
      return realm.getObjectPrototype();
    } else if (fields.isArray) {
      return realm.getArrayPrototype();
    } else if (object instanceof JSMapObject) {
      return realm.getMapPrototype();
    } else if (object instanceof JSSetObject) {
      return realm.getSetPrototype();
    }
    return object instanceof JSDateObject ? realm.getDatePrototype() : null;
  }

  private boolean entries(JSHashMap a, JSHashMap b, boolean haveValues, int depth) {
    if (a.size() != b.size()) {
      return false;
    }
    JSHashMap.Cursor left = a.getEntries();
    JSHashMap.Cursor right = b.getEntries();
    while (left.advance() && right.advance()) {
      if (!alike(left.getKey(), right.getKey(), depth)
          || (haveValues && !alike(left.getValue(), right.getValue(), depth))) {
        return false;
      }
    }
    return true;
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
