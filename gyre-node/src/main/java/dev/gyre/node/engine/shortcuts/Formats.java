package dev.gyre.node.engine.shortcuts;

import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.ObjectPrototypeBuiltins;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The collators or formats that one method of one realm has needed, by its arguments. */
final class Formats {
  interface Maker {
    /** The arguments are the locales and the options. */
    Object make(JSRealm realm, Object[] arguments);
  }

  private static final HiddenKey OF_METHOD = new HiddenKey("formats");
  private static final int MOST = 32;

  private final JSRealm realm;
  private final Map<Object, Object> known = new HashMap<>();
  private @Nullable String zone;
  private @Nullable Shape harmless;

  private Formats(JSRealm realm) {
    this.realm = realm;
  }

  static Formats of(JSFunctionObject method) {
    if (JSObjectUtil.getHiddenProperty(method, OF_METHOD) instanceof Formats formats) {
      return formats;
    }
    Formats formats = new Formats(method.getRealm());
    JSObjectUtil.putHiddenProperty(method, OF_METHOD, formats);
    return formats;
  }

  /** Forgets those that were made before {@code TZ} changed. */
  Formats inLocalZone() {
    String now = realm.getLocalTimeZone().getID();
    if (!now.equals(zone)) {
      zone = now;
      known.clear();
    }
    return this;
  }

  /** Returns null if the arguments are bad, or if a program could notice their being read. */
  @Nullable Object find(Object locales, Object options, Maker maker) {
    Object key = keyOf(locales, options);
    Object format = key == null ? null : known.get(key);
    if (key == null || format != null) {
      return format;
    }
    try {
      format = maker.make(realm, new Object[] {locales, options});
    } catch (JSException refused) {
      // The method will throw it again, with its own stack.
      return null;
    }
    if (known.size() == MOST) {
      known.clear();
    }
    known.put(key, format);
    return format;
  }

  private @Nullable Object keyOf(Object locales, Object options) {
    if (locales != Undefined.instance && !(locales instanceof TruffleString)) {
      return null;
    } else if (options == Undefined.instance) {
      return locales;
    }
    if (!(options instanceof JSObject object
        && object.getShape().getDynamicType() == JSOrdinary.INSTANCE
        && JSObjectUtil.getPrototype(object) == realm.getObjectPrototype()
        && inheritsNoOptions())) {
      return null;
    }
    List<Object> key = new ArrayList<>(List.of(locales));
    for (Property property : object.getShape().getProperties()) {
      if (!JSProperty.isData(property) || JSProperty.isDataSpecial(property)) {
        return null;
      }
      Object value = JSObject.get(object, property.getKey());
      if (!JSRuntime.isJSPrimitive(value)) {
        return null;
      }
      key.add(property.getKey());
      key.add(value);
    }
    return key;
  }

  private boolean inheritsNoOptions() {
    Shape shape = realm.getObjectPrototype().getShape();
    if (shape != harmless && shape.getKeyList().stream().allMatch(Formats::isOfEveryObject)) {
      harmless = shape;
    }
    return shape == harmless;
  }

  private static boolean isOfEveryObject(Object key) {
    return key.equals(JSObject.CONSTRUCTOR)
        || key.toString().startsWith("__")
        || ObjectPrototypeBuiltins.BUILTINS.lookupFunctionByKey(key) != null;
  }
}
