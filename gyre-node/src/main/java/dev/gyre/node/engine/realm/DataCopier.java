package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.object.HiddenKey;
import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies JavaScript data into Java values that owe nothing to the realm: null, Boolean, Integer,
 * Long, Double, BigInteger, String, byte[], and unmodifiable lists and maps of those.
 */
public final class DataCopier {
  /** Copies an object that is neither a plain array, bytes nor a plain object. */
  public interface Special {
    /**
     * Returns the copy.
     *
     * @param holder the object in which it was found, or else undefined
     */
    @Nullable Object copy(Object object, Object holder);
  }

  private static final int DEEPEST = 500;
  private static final long OBJECT_BYTES = 40;
  private static final long ELEMENT_BYTES = 20;
  private static final double LARGEST_EXACT = 0x1p53;
  private static final Node HERE = RootNode.createConstantNode(0);

  private final JSRealm realm;
  private final Special special;
  private final Set<Object> path = Collections.newSetFromMap(new IdentityHashMap<>(4));

  private final long largest;
  private long spent;

  /** Makes a copier for one value, whose copy may take about {@code largest} bytes. */
  public DataCopier(Realm realm, Special special, long largest) {
    this.largest = largest;
    this.realm = realm.js();
    this.special = special;
  }

  /** Counts bytes that the copy is about to take. A value that is shared counts each time. */
  public void spend(long bytes) {
    count(bytes);
    if (spent > largest) {
      throw new Misfit(
          "The copy would take more than the %,d bytes of the host's resultLimit. Give a stream."
              .formatted(largest));
    }
  }

  /** As {@link #spend}, for bytes that must cross. What follows them may be refused. */
  public void count(long bytes) {
    spent += bytes;
  }

  public @Nullable Object copy(Object value) {
    return copy(value, Undefined.instance);
  }

  /**
   * Getters run, and may throw.
   *
   * @throws Misfit if a copy would lack part of the value
   */
  public @Nullable Object copy(Object value, Object holder) {
    if (JSRuntime.isNullOrUndefined(value)) {
      return null;
    } else if (value instanceof Boolean || value instanceof Integer) {
      return value;
    } else if (value instanceof TruffleString text) {
      spend(OBJECT_BYTES + Strings.length(text));
      return Strings.toJavaString(text);
    } else if (value instanceof BigInt number) {
      spend(OBJECT_BYTES + number.bigIntegerValue().bitLength() / Byte.SIZE);
      return number.bigIntegerValue();
    } else if (JSRuntime.isNumber(value) || value instanceof Long) {
      return narrow(JSRuntime.toDouble(value));
    } else if (value instanceof JSObject object) {
      return enter(object, holder);
    }
    throw new Misfit("A symbol cannot be given to Java.");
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

  private @Nullable Object enter(JSObject object, Object holder) {
    if (path.size() >= DEEPEST) {
      throw new Misfit("A value nested more than " + DEEPEST + " deep cannot be given to Java.");
    } else if (!path.add(object)) {
      throw new Misfit("A value that contains itself cannot be given to Java.");
    }
    try {
      spend(2 * OBJECT_BYTES);
      if (isBytes(object)) {
        refuseAdditions(object, "Bytes");
        spend(Arguments.of(realm, object).bytes(0).remaining());
        return Arguments.of(realm, object).copyOfBytes(0);
      }
      Object prototype = JSObject.getPrototype(object);
      Kind kind = Kind.of(object);
      if (kind == Kind.ARRAY && prototype == realm.getArrayPrototype() && !hasToJson(object)) {
        refuseAdditions(object, "An array");
        return copyElements(object);
      }
      List<Object> keys =
          kind == Kind.OBJECT && prototype == realm.getObjectPrototype() ? plainKeys(object) : null;
      return keys == null ? special.copy(object, holder) : copyFields(object, keys);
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

  private static boolean hasToJson(JSObject object) {
    return JSObject.hasOwnProperty(object, Strings.TO_JSON);
  }

  /** Returns null if the object is more than its enumerable properties. */
  private static @Nullable List<Object> plainKeys(JSObject object) {
    List<Object> keys = JSObject.ownPropertyKeys(object);
    for (Object key : keys) {
      PropertyDescriptor property = JSObject.getOwnProperty(object, key);
      if (!(key instanceof TruffleString) || !property.getEnumerable()) {
        return null;
      }
    }
    return hasToJson(object) || JSObject.hasOwnProperty(object, Strings.THEN) ? null : keys;
  }

  /** Copies an array, or anything else that has a length and indices. */
  public List<@Nullable Object> copyElements(Object array) {
    long length = JSRuntime.toLength(JSObject.get((JSObject) array, Strings.LENGTH));
    spend(length * ELEMENT_BYTES);
    List<@Nullable Object> elements = new ArrayList<>();
    for (long i = 0; i < length; i++) {
      // A small value can have a huge copy, so a deadline must be able to stop this.
      TruffleSafepoint.poll(HERE);
      try {
        elements.add(copy(JSObject.get((JSObject) array, i), array));
      } catch (Misfit misfit) {
        throw misfit.inElement(i);
      }
    }
    return Collections.unmodifiableList(elements);
  }

  /** Copies the properties that have these names, which are JavaScript strings. */
  public Map<String, @Nullable Object> copyFields(Object object, List<Object> names) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Object key : names) {
      TruffleSafepoint.poll(HERE);
      String name = Strings.toJavaString((TruffleString) key);
      try {
        spend(2 * OBJECT_BYTES + name.length());
        fields.put(name, copy(JSObject.get((JSObject) object, key), object));
      } catch (Misfit misfit) {
        throw misfit.inField(name);
      }
    }
    return Collections.unmodifiableMap(fields);
  }

  /**
   * Refuses an array, a Map or the like that has more than its contents. The shape tells that
   * without listing every index.
   */
  public static void refuseAdditions(Object object, String what) {
    for (Property property : ((JSObject) object).getShape().getPropertyListInternal(true)) {
      Object key = property.getKey();
      if (key instanceof HiddenKey ? isPrivate(key) : JSProperty.isEnumerable(property)) {
        throw new Misfit(
            "%s would lose the property %s in Java. Give the contents and the property apart."
                .formatted(what, key));
      }
    }
  }

  /** Returns the names of an object's private fields, each with its {@code #}. */
  public static List<String> privateFields(Object object) {
    return ((JSObject) object)
        .getShape().getPropertyListInternal(true).stream()
            .map(Property::getKey)
            .filter(DataCopier::isPrivate)
            .map(Object::toString)
            .toList();
  }

  private static boolean isPrivate(Object key) {
    return key instanceof HiddenKey hidden && hidden.getName().startsWith("#");
  }
}
