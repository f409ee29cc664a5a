package dev.gyre.node.engine.data;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import dev.gyre.node.engine.data.JsonScanner.Malformed;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call of {@code JSON.parse}. As in V8, the depth of the text takes no room on the stack. */
public final class JsonReader {
  private static final Set<String> STRINGIFIED =
      Set.of("undefined", "NaN", "Infinity", "[object Object]");

  /** An object, or else an array, that is not closed yet. */
  private static final class Open {
    final @Nullable Open outer;
    final @Nullable JSObject object;

    /** Where an array's elements begin, among those of all that are open. */
    final int firstElement;

    Shapes.@Nullable Key key;

    Open(@Nullable Open outer, @Nullable JSObject object, int firstElement) {
      this.outer = outer;
      this.object = object;
      this.firstElement = firstElement;
    }
  }

  private final JSRealm realm;
  private final Shapes shapes;
  private final String text;
  private final JsonScanner in;
  private Object[] elements = new Object[16];
  private int elementCount;
  private @Nullable Open open;

  public JsonReader(JSRealm realm, Shapes shapes, String text) {
    this.realm = realm;
    this.shapes = shapes;
    this.text = text;
    in = new JsonScanner(text);
  }

  /** Returns what is wrong with a text in V8's words, or null if nothing is. */
  public static @Nullable String faultOf(String text) {
    JsonReader reader = new JsonReader(JSRealm.get(null), new Shapes(), text);
    try {
      reader.whole();
      return null;
    } catch (Malformed malformed) {
      return reader.wordsFor(malformed);
    }
  }

  /** Throws a SyntaxError for malformed text. */
  public Object read() {
    try {
      return whole();
    } catch (Malformed malformed) {
      throw Errors.createSyntaxError(wordsFor(malformed));
    }
  }

  private @Nullable String wordsFor(Malformed malformed) {
    return STRINGIFIED.contains(text)
        ? '"' + text + "\" is not valid JSON"
        : malformed.getMessage();
  }

  private Object whole() throws Malformed {
    while (true) {
      for (Object value = valueOrOpening(); value != null; value = add(open, value)) {
        if (open == null) {
          in.end();
          return value;
        }
      }
    }
  }

  /** Reads a whole value, or else up to the first member of one, and then returns null. */
  private @Nullable Object valueOrOpening() throws Malformed {
    return switch (in.token()) {
      case '"' -> in.string();
      case '{' -> beginObject();
      case '[' -> beginArray();
      case 't' -> in.literal("true", true);
      case 'f' -> in.literal("false", false);
      case 'n' -> in.literal("null", Null.instance);
      default -> in.number();
    };
  }

  private @Nullable Object beginObject() throws Malformed {
    in.takes('{');
    JSObject object = JSOrdinary.create(realm.getContext(), realm);
    if (in.takes('}')) {
      return object;
    }
    open = new Open(open, object, elementCount);
    open.key = in.key(shapes, "Expected property name or '}'");
    TruffleSafepoint.poll(null);
    return null;
  }

  private @Nullable Object beginArray() {
    in.takes('[');
    if (in.takes(']')) {
      return JSArray.createEmptyZeroLength(realm.getContext(), realm);
    }
    open = new Open(open, null, elementCount);
    return null;
  }

  /** Returns the object or array if that was its last member, and else null. */
  private @Nullable Object add(Open to, Object value) throws Malformed {
    if (to.object != null && to.key != null) {
      to.key.define(to.object, value);
      if (in.takes(',')) {
        to.key = in.key(shapes, "Expected double-quoted property name");
        return null;
      }
      in.expect('}', "Expected ',' or '}' after property value");
      open = to.outer;
      return to.object;
    }
    if (elementCount == elements.length) {
      elements = Arrays.copyOf(elements, 2 * elementCount);
    }
    elements[elementCount++] = value;
    if (in.takes(',')) {
      return null;
    }
    in.expect(']', "Expected ',' or ']' after array element");
    open = to.outer;
    Object array = arrayOf(Arrays.copyOfRange(elements, to.firstElement, elementCount));
    elementCount = to.firstElement;
    return array;
  }

  /** Numbers are kept unboxed, as the engine keeps them in an array that grew by itself. */
  private Object arrayOf(Object[] values) {
    boolean areInts = true;
    for (Object value : values) {
      if (!(value instanceof Number)) {
        return JSArray.createZeroBasedObjectArray(realm.getContext(), realm, values);
      }
      areInts &= value instanceof Integer;
    }
    if (areInts) {
      int[] ints = new int[values.length];
      Arrays.setAll(ints, i -> (Integer) values[i]);
      return JSArray.createZeroBasedIntArray(realm.getContext(), realm, ints);
    }
    double[] doubles = new double[values.length];
    Arrays.setAll(doubles, i -> ((Number) values[i]).doubleValue());
    return JSArray.createZeroBasedDoubleArray(realm.getContext(), realm, doubles);
  }
}
