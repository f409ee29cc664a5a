package dev.gyre.node.engine;

import com.oracle.truffle.api.interop.TruffleObject;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts Java values as {@link Realm#toJs} describes. */
final class Values {
  /** A Java object in JavaScript's hands, which can pass it on but not look inside. */
  record Token(Object value) implements TruffleObject {}

  private Values() {}

  static Object toJs(JSRealm realm, @Nullable Object value) {
    if (value == null) {
      return Undefined.instance;
    } else if (value instanceof Integer
        || value instanceof Boolean
        || value instanceof Double
        || value instanceof TruffleString
        || value instanceof TruffleObject) {
      return value;
    } else if (value instanceof String text) {
      return Strings.fromJavaString(text);
    } else if (value instanceof Long number) {
      return JSRuntime.longToIntOrDouble(number);
    } else if (value instanceof byte[] bytes) {
      return JSArrayBuffer.createArrayBuffer(realm.getContext(), realm, bytes);
    } else if (value instanceof BigInteger number) {
      return new BigInt(number);
    } else if (value instanceof List<?> list) {
      return toArray(realm, list);
    } else if (value instanceof Map<?, ?> map) {
      return assign(realm, JSOrdinary.create(realm.getContext(), realm), map);
    } else if (value instanceof NativeFunction function) {
      return NativeCall.toFunction(realm, "", function);
    } else if (value instanceof JsError error) {
      return toError(realm, error);
    }
    return new Token(value);
  }

  private static Object toArray(JSRealm realm, List<?> list) {
    Object[] elements = list.toArray(new Object[0]);
    for (int i = 0; i < elements.length; i++) {
      elements[i] = toJs(realm, elements[i]);
    }
    return JSArray.createConstant(realm.getContext(), realm, elements);
  }

  static JSErrorObject toError(JSRealm realm, JsError error) {
    JSErrorType type =
        switch (error.type()) {
          case ERROR -> JSErrorType.Error;
          case TYPE_ERROR -> JSErrorType.TypeError;
          case RANGE_ERROR -> JSErrorType.RangeError;
          case SYNTAX_ERROR -> JSErrorType.SyntaxError;
        };
    JSErrorObject object = JSError.create(type, realm, Strings.fromJavaString(error.getMessage()));
    assign(realm, object, error.properties());
    return object;
  }

  private static JSObject assign(JSRealm realm, JSObject object, Map<?, ?> properties) {
    for (Map.Entry<?, ?> entry : properties.entrySet()) {
      String key = (String) entry.getKey();
      Object value =
          entry.getValue() instanceof NativeFunction function
              ? NativeCall.toFunction(realm, key, function)
              : toJs(realm, entry.getValue());
      JSRuntime.createDataProperty(object, Strings.fromJavaString(key), value);
    }
    return object;
  }
}
