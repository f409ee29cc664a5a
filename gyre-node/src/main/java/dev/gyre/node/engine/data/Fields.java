package dev.gyre.node.engine.data;

import com.oracle.truffle.api.object.Property;
import com.oracle.truffle.api.object.PropertyGetter;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSObjectPrototype;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSProperty;
import com.oracle.truffle.js.runtime.objects.JSShape;
import org.jspecify.annotations.Nullable;

/** What the objects of one shape have in common. */
public final class Fields {
  public final Shape shape;

  /** The enumerable names, in their order. All of an object's, if its shape {@link #isOrdinary}. */
  public final TruffleString[] keys;

  public final boolean isOrdinary;
  public final boolean isArray;

  /** Whether each enumerable property has a name, and a value that takes no code to read. */
  final boolean isData;

  /**
   * False only if asking such an object for its own {@code toJSON} has no effect, and no result.
   */
  final boolean mayHaveToJson;

  private final @Nullable PropertyGetter[] getters;
  private final @Nullable String[] quoted;

  Fields(Shape shape) {
    this.shape = shape;
    Object kind = shape.getDynamicType();
    isOrdinary = kind == JSOrdinary.INSTANCE;
    isArray = kind == JSArray.INSTANCE;
    keys = JSShape.getEnumerablePropertyNames(shape).toArray(new TruffleString[0]);
    getters = new PropertyGetter[keys.length];
    quoted = new String[keys.length];
    int values = 0;
    for (int i = 0; i < keys.length; i++) {
      Property property = shape.getProperty(keys[i]);
      if (JSProperty.isData(property) && !JSProperty.isDataSpecial(property)) {
        getters[i] = shape.makePropertyGetter(keys[i]);
        values++;
      }
    }
    int enumerable = 0;
    for (Property property : shape.getProperties()) {
      enumerable += JSProperty.isEnumerable(property) ? 1 : 0;
    }
    isData = values == enumerable;
    mayHaveToJson =
        !(isOrdinary || isArray || kind == JSObjectPrototype.INSTANCE)
            || shape.hasProperty(Strings.TO_JSON);
  }

  /** Reads a key of an object that had this shape, but may have changed since. */
  public Object get(JSObject object, int index) {
    PropertyGetter getter = getters[index];
    return getter != null && getter.accepts(object)
        ? getter.get(object)
        : JSObject.get(object, keys[index]);
  }

  /** Returns a key as JSON. */
  String quoted(int index) {
    String text = quoted[index];
    if (text == null) {
      text = JsonWriter.quote(new StringBuilder(), keys[index]).toString();
      quoted[index] = text;
    }
    return text;
  }
}
