package dev.gyre.node.engine;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Copies JavaScript data into Java values that owe nothing to the realm: null, Boolean, Integer,
 * Long, Double, BigInteger, String, byte[], and unmodifiable lists and maps of those.
 */
public final class DataCopier {
  private static final int DEEPEST = 500;
  private static final double LARGEST_EXACT = 0x1p53;
  private static final Node HERE = RootNode.createConstantNode(0);

  private final JSRealm realm;
  private final Function<Object, @Nullable Object> special;
  private final Set<Object> path = Collections.newSetFromMap(new IdentityHashMap<>());

  /**
   * Makes a copier.
   *
   * @param special copies an object that is neither an array, bytes nor a plain object
   */
  public DataCopier(Realm realm, Function<Object, @Nullable Object> special) {
    this.realm = realm.js();
    this.special = special;
  }

  /** Getters run, and may throw. A value that has no copy is a {@link JsError}. */
  public @Nullable Object copy(Object value) {
    if (JSRuntime.isNullOrUndefined(value)) {
      return null;
    } else if (value instanceof Boolean || value instanceof Integer) {
      return value;
    } else if (value instanceof TruffleString text) {
      return Strings.toJavaString(text);
    } else if (value instanceof BigInt number) {
      return number.bigIntegerValue();
    } else if (JSRuntime.isNumber(value) || value instanceof Long) {
      return narrow(JSRuntime.toDouble(value));
    } else if (value instanceof JSObject object) {
      return enter(object);
    }
    throw refusal("A symbol cannot be given to Java");
  }

  /** The engine holds one number in several ways, which must not show. */
  private static Object narrow(double number) {
    if (number != Math.rint(number)
        || Math.abs(number) > LARGEST_EXACT
        || Double.compare(number, -0.0) == 0) {
      return number;
    }
    return number == (int) number ? (Object) (int) number : (Object) (long) number;
  }

  private @Nullable Object enter(JSObject object) {
    if (path.size() >= DEEPEST) {
      throw refusal("A value nested more than " + DEEPEST + " deep cannot be given to Java");
    } else if (!path.add(object)) {
      throw refusal("A value that contains itself cannot be given to Java");
    }
    try {
      if (isBytes(object)) {
        return Arguments.of(realm, object).copyOfBytes(0);
      } else if (JSRuntime.isArray(object)) {
        return copyElements(object);
      }
      boolean isPlain = JSObject.getPrototype(object) == realm.getObjectPrototype();
      return isPlain && JSObject.ownPropertyKeys(object).stream().allMatch(Strings::isTString)
          ? copyFields(object)
          : special.apply(object);
    } finally {
      path.remove(object);
    }
  }

  private static boolean isBytes(JSObject object) {
    return object instanceof JSArrayBufferObject
        || object instanceof JSDataViewObject
        || (object instanceof JSTypedArrayObject view
            && view.getClassName().toJavaStringUncached().equals("Uint8Array"));
  }

  private List<@Nullable Object> copyElements(JSObject array) {
    List<@Nullable Object> elements = new ArrayList<>();
    long length = JSRuntime.toLength(JSObject.get(array, Strings.LENGTH));
    for (long i = 0; i < length; i++) {
      // A small value can have a huge copy, so a deadline must be able to stop this.
      TruffleSafepoint.poll(HERE);
      elements.add(copy(JSObject.get(array, i)));
    }
    return Collections.unmodifiableList(elements);
  }

  /** Copies an object's own enumerable properties. */
  public Map<String, @Nullable Object> copyFields(Object object) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (TruffleString key : JSObject.enumerableOwnNames((JSObject) object)) {
      TruffleSafepoint.poll(HERE);
      fields.put(Strings.toJavaString(key), copy(JSObject.get((JSObject) object, key)));
    }
    return Collections.unmodifiableMap(fields);
  }

  private static JsError refusal(String message) {
    return new JsError(JsError.Type.TYPE_ERROR, message).with("code", "ERR_NOT_CONVERTIBLE");
  }
}
