package dev.gyre.node.engine.wording;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.Undefined;

/** The ways in which V8's messages show a value. None runs the program's code. */
final class Shown {
  private Shown() {}

  /** Returns a primitive or a function as it is written, and an object as {@code #<Class>}. */
  static String value(Object value) {
    if (value instanceof JSArrayObject) {
      return "[object Array]";
    }
    if (!(value instanceof JSObject object) || value instanceof JSFunctionObject) {
      return JSRuntime.safeToString(value).toString();
    }
    return !(object instanceof JSProxyObject) && object.getPrototypeOf() == Null.instance
        ? "[object Object]"
        : "#<" + className(object) + ">";
  }

  static String className(JSObject object) {
    return object instanceof JSProxyObject proxy
            && proxy.getProxyTarget() instanceof JSObject target
        ? className(target)
        : JSRuntime.getConstructorName(object).toString();
  }

  static String type(Object value) {
    return JSRuntime.typeof(value).toString();
  }

  /** Returns the type, and after it a simple value: {@code number 5}, {@code object}. */
  static String typed(Object value) {
    if (value instanceof TruffleString) {
      return "string \"" + value + "\"";
    }
    boolean isSimple =
        value == Null.instance || value instanceof Boolean || JSRuntime.isNumber(value);
    return isSimple ? type(value) + " " + value(value) : type(value);
  }

  /** Returns a value like one that GraalJS showed as {@code text}, as far as the text tells. */
  static Object guess(String text, Object otherwise) {
    return switch (text) {
      case "undefined" -> Undefined.instance;
      case "null" -> Null.instance;
      case "true", "false" -> Boolean.valueOf(text);
      default -> text.matches("-?\\d+(\\.\\d+)?") ? Double.valueOf(text) : otherwise;
    };
  }
}
