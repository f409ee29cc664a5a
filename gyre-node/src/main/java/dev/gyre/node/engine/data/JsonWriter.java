package dev.gyre.node.engine.data;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.builtins.json.JSONData;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.ScriptArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSRawJSONObject;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of {@code JSON.stringify}. A key is a string, or the number of an element. */
public final class JsonWriter {
  /** More levels than V8's stack has room for. */
  public static final int DEEPEST = 10_000;

  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";

  private final Shapes shapes;
  private final @Nullable Object replacer;
  private final @Nullable List<Object> onlyKeys;
  private final String gap;
  private final int longest;
  private final StringBuilder out = new StringBuilder(128);
  private final List<JSObject> open = new ArrayList<>();

  public JsonWriter(JSRealm realm, Shapes shapes, JSONData options) {
    this.shapes = shapes;
    replacer = options.getReplacerFnObj();
    onlyKeys = options.getPropertyList();
    gap = Strings.toJavaString(options.getGap());
    longest = realm.getContext().getStringLengthLimit();
  }

  /** Returns the text of what {@code holder} has under the empty key, or undefined. */
  public Object write(JSObject holder) {
    try {
      if (!member(holder, Strings.EMPTY_STRING, JSObject.get(holder, Strings.EMPTY_STRING))) {
        return Undefined.instance;
      }
    } catch (StackOverflowError tooDeep) {
      throw Errors.createRangeErrorStackOverflow();
    }
    checkLength();
    return Strings.fromJavaString(out.toString());
  }

  /** Returns false, and writes nothing, for a value that JSON leaves out. */
  private boolean member(JSObject holder, Object key, Object found) {
    Object value = found;
    if (value instanceof JSObject object ? mayHaveToJson(object) : value instanceof BigInt) {
      JSObject object = (JSObject) JSRuntime.toObject(value);
      Object convert = JSObject.getOrDefault(object, Strings.TO_JSON, value, Undefined.instance);
      if (JSRuntime.isCallable(convert)) {
        value = JSRuntime.call(convert, value, new Object[] {JSRuntime.toString(key)});
      }
    }
    if (replacer != null) {
      value = JSRuntime.call(replacer, holder, new Object[] {JSRuntime.toString(key), value});
    }
    return value instanceof JSObject object ? object(object) : primitive(value);
  }

  private boolean mayHaveToJson(JSObject object) {
    for (JSDynamicObject at = object; at != Null.instance; at = JSObjectUtil.getPrototype(at)) {
      if (shapes.of(at).mayHaveToJson) {
        return true;
      }
    }
    return false;
  }

  private boolean primitive(Object value) {
    if (value instanceof TruffleString text) {
      quote(out, text);
    } else if (value instanceof Integer number) {
      out.append(number.intValue());
    } else if (value instanceof Boolean flag) {
      out.append(flag.booleanValue());
    } else if (value == Null.instance) {
      out.append("null");
    } else if (value instanceof BigInt) {
      throw Errors.createTypeError("Do not know how to serialize a BigInt");
    } else if (value instanceof Number number) {
      number(number.doubleValue());
    } else {
      return false;
    }
    return true;
  }

  private void number(double number) {
    long hundredths = Math.round(Math.abs(number) * 100);
    if (hundredths < 1L << 40 && hundredths / 100.0 == Math.abs(number)) {
      // No two decimals so short are the same double, so there is no shorter one to look for.
      long fraction = hundredths % 100;
      out.append(number < 0 ? "-" : "").append(hundredths / 100);
      if (fraction != 0) {
        out.append('.').append(fraction / 10);
      }
      if (fraction % 10 != 0) {
        out.append(fraction % 10);
      }
    } else {
      out.append(Double.isFinite(number) ? JSRuntime.formatDtoA(number) : "null");
    }
  }

  private boolean object(JSObject object) {
    Fields fields = shapes.of(object);
    if (fields.isOrdinary && !(object instanceof JSRawJSONObject) && onlyKeys == null) {
      plainMembers(object, fields);
    } else if (fields.isArray || JSRuntime.isArray(object)) {
      elements(object);
    } else if (object instanceof JSNumberObject) {
      return primitive(JSRuntime.toNumber(object));
    } else if (object instanceof JSStringObject) {
      return primitive(JSRuntime.toString(object));
    } else if (object instanceof JSBooleanObject box) {
      return primitive(box.getBooleanValue());
    } else if (object instanceof JSBigIntObject box) {
      return primitive(box.getBigIntValue());
    } else if (object instanceof JSRawJSONObject raw) {
      out.append(Strings.toJavaString(raw.getRawJSON()));
    } else if (JSRuntime.isCallable(object)) {
      return false;
    } else {
      members(object);
    }
    return true;
  }

  private void plainMembers(JSObject object, Fields fields) {
    int start = begin(object, '{');
    for (int i = 0; i < fields.keys.length; i++) {
      int before = next(start);
      out.append(fields.quoted(i));
      valueOrUndo(object, fields.keys[i], fields.get(object, i), before);
    }
    end(start, '}');
  }

  private void members(JSObject object) {
    int start = begin(object, '{');
    for (Object key : onlyKeys != null ? onlyKeys : JSObject.enumerableOwnNames(object)) {
      int before = next(start);
      quote(out, (TruffleString) key);
      valueOrUndo(object, key, JSObject.get(object, key), before);
    }
    end(start, '}');
  }

  private void valueOrUndo(JSObject holder, Object key, Object value, int before) {
    out.append(gap.isEmpty() ? ":" : ": ");
    if (!member(holder, key, value)) {
      out.setLength(before);
    }
  }

  private void elements(JSObject array) {
    int start = begin(array, '[');
    long length =
        array instanceof JSArrayObject plain
            ? plain.getArrayType().length(plain)
            : JSRuntime.toLength(JSObject.get(array, Strings.LENGTH));
    if (length > longest / 2) {
      throw Errors.createRangeErrorInvalidStringLength();
    }
    for (int i = 0; i < length; i++) {
      next(start);
      if (!member(array, i, element(array, i))) {
        out.append("null");
      }
    }
    end(start, ']');
  }

  private Object element(JSObject array, int index) {
    if (array instanceof JSArrayObject plain && shapes.of(array).isArray) {
      ScriptArray storage = plain.getArrayType();
      if (storage.hasElement(array, index)) {
        return storage.getElement(array, index);
      }
    }
    return JSObject.get(array, index);
  }

  /** Returns where the first member would begin. */
  private int begin(JSObject object, char bracket) {
    for (int i = 0; i < open.size(); i++) {
      if (open.get(i) == object) {
        throw Errors.createTypeError("Converting circular structure to JSON");
      }
    }
    if (open.size() >= DEEPEST) {
      throw Errors.createRangeErrorStackOverflow();
    }
    TruffleSafepoint.poll(null);
    open.add(object);
    return out.append(bracket).length();
  }

  /** Writes what comes before a member, and returns where that began. */
  private int next(int start) {
    checkLength();
    int before = out.length();
    if (before > start) {
      out.append(',');
    }
    newLine();
    return before;
  }

  private void end(int start, char bracket) {
    open.remove(open.size() - 1);
    if (out.length() > start) {
      newLine();
    }
    out.append(bracket);
  }

  private void newLine() {
    if (!gap.isEmpty()) {
      out.append('\n').append(gap.repeat(open.size()));
    }
  }

  private void checkLength() {
    if (out.length() > longest) {
      throw Errors.createRangeErrorInvalidStringLength();
    }
  }

  static StringBuilder quote(StringBuilder out, TruffleString string) {
    String text = Strings.toJavaString(string);
    out.append('"');
    int written = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= ' ' && c != '"' && c != '\\' && !Character.isSurrogate(c)) {
        continue;
      } else if (Character.isSupplementaryCodePoint(text.codePointAt(i))) {
        i++;
        continue;
      }
      int known = ESCAPED.indexOf(c);
      out.append(text.substring(written, i)).append('\\');
      out.append(known >= 0 ? ESCAPES.charAt(known) : "u" + HexFormat.of().toHexDigits(c));
      written = i + 1;
    }
    return out.append(text.substring(written)).append('"');
  }
}
