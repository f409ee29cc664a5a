package dev.gyre.node.engine.realm;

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
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.objects.JSAttributes;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSObjectUtil;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts Java values as {@link Realm#toJs} describes. */
final class Values {
  /** A Java object in JavaScript's hands, which can pass it on but not look inside. */
  interface Token extends TruffleObject {
    Object value();
  }

  private record Opaque(Object value) implements Token {}

  private Values() {}

  static Object toJs(JSRealm realm, @Nullable Object value) {
    if (value == null) {
      return Undefined.instance;
    } else if (value instanceof Integer
        || value instanceof Boolean
        || value instanceof Double
        || value instanceof TruffleString
        || value instanceof JSDynamicObject) {
      return value;
    } else if (value instanceof String text) {
      return Strings.fromJavaString(text);
    } else if (value instanceof Long number) {
      return JSRuntime.longToIntOrDouble(number);
    } else if (value instanceof byte[] bytes) {
      return JSArrayBuffer.createArrayBuffer(realm.getContext(), realm, bytes);
    } else if (value instanceof TruffleObject) {
      // The test for an interface is the slower one, so the common classes come first.
      return value;
    } else if (value instanceof BigInteger number) {
      return new BigInt(number);
    } else if (value instanceof List<?> list) {
      return JSArray.createConstant(realm.getContext(), realm, allToJs(realm, list.toArray()));
    } else if (value instanceof Map<?, ?> map) {
      return assign(realm, JSOrdinary.create(realm.getContext(), realm), map);
    } else if (value instanceof NativeFunction function) {
      return NativeCall.toFunction(realm, "", function);
    } else if (value instanceof JsError error) {
      return toError(realm, error);
    }
    return new Opaque(value);
  }

  static Object[] allToJs(JSRealm realm, @Nullable Object[] values) {
    Object[] converted = new Object[values.length];
    for (int i = 0; i < converted.length; i++) {
      converted[i] = toJs(realm, values[i]);
    }
    return converted;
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

  static JSObject assign(JSRealm realm, JSObject object, Map<?, ?> properties) {
    for (Map.Entry<?, ?> entry : properties.entrySet()) {
      String key = (String) entry.getKey();
      if (entry.getValue() instanceof NativeFunction function) {
        // The function's name is a key that all realms share, and so is quick to look up.
        JSFunctionObject member = NativeCall.toFunction(realm, key, function);
        JSObjectUtil.putDataProperty(
            object, member.getFunctionData().getName(), member, JSAttributes.getDefault());
      } else {
        JSRuntime.createDataProperty(
            object, Strings.fromJavaString(key), toJs(realm, entry.getValue()));
      }
    }
    return object;
  }
}
