package dev.gyre.node.engine.realm;

import com.oracle.truffle.js.runtime.builtins.JSArgumentsObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSAsyncGeneratorObject;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSErrorObject;
import com.oracle.truffle.js.runtime.builtins.JSFunctionData;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSGeneratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSModuleNamespaceObject;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSObjectPrototypeObject;
import com.oracle.truffle.js.runtime.builtins.JSPromiseObject;
import com.oracle.truffle.js.runtime.builtins.JSProxyObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetIteratorObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.builtins.JSSymbolObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakMapObject;
import com.oracle.truffle.js.runtime.builtins.JSWeakSetObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;

/** What a JavaScript value really is, whatever its prototype and properties claim. */
public enum Kind {
  PRIMITIVE("primitive"),
  OBJECT("Object", JSOrdinaryObject.class),
  ARRAY("Array", JSArrayObject.class),
  TYPED_ARRAY("TypedArray", JSTypedArrayObject.class),
  ERROR("Error", JSErrorObject.class),
  MAP("Map", JSMapObject.class),
  SET("Set", JSSetObject.class),
  DATE("Date", JSDateObject.class),
  REGEXP("RegExp", JSRegExpObject.class),
  PROMISE("Promise", JSPromiseObject.class),
  PROXY("Proxy", JSProxyObject.class),
  SHARED_ARRAY_BUFFER("SharedArrayBuffer", JSArrayBufferObject.Shared.class),
  ARRAY_BUFFER("ArrayBuffer", JSArrayBufferObject.class),
  DATA_VIEW("DataView", JSDataViewObject.class),
  ARGUMENTS("Arguments", JSArgumentsObject.class),
  WEAK_MAP("WeakMap", JSWeakMapObject.class),
  WEAK_SET("WeakSet", JSWeakSetObject.class),
  MAP_ITERATOR("Map Iterator", JSMapIteratorObject.class),
  SET_ITERATOR("Set Iterator", JSSetIteratorObject.class),
  GENERATOR("Generator", JSGeneratorObject.class),
  ASYNC_GENERATOR("AsyncGenerator", JSAsyncGeneratorObject.class),
  MODULE("Module", JSModuleNamespaceObject.class),
  NUMBER("Number", JSNumberObject.class),
  STRING("String", JSStringObject.class),
  BOOLEAN("Boolean", JSBooleanObject.class),
  BIGINT("BigInt", JSBigIntObject.class),
  SYMBOL("Symbol", JSSymbolObject.class),
  FUNCTION("Function"),
  ASYNC_FUNCTION("AsyncFunction"),
  GENERATOR_FUNCTION("GeneratorFunction"),
  ASYNC_GENERATOR_FUNCTION("AsyncGeneratorFunction"),
  /** Any other object with internal state, such as a WeakRef or an Intl.Collator. */
  OPAQUE("opaque");

  private static final ClassValue<Kind> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
          for (Kind kind : values()) {
            if (kind.type.isAssignableFrom(type)) {
              return kind;
            }
          }
          if (type == JSObjectPrototypeObject.class) {
            return OBJECT;
          }
          return JSObject.class.isAssignableFrom(type) ? OPAQUE : PRIMITIVE;
        }
      };

  private final String label;
  private final Class<?> type;

  Kind(String label) {
    this(label, Void.class);
  }

  Kind(String label, Class<?> type) {
    this.label = label;
    this.type = type;
  }

  public static Kind of(Object value) {
    return value instanceof JSFunctionObject function
        ? ofFunction(function)
        : Contextified.isGlobal(value) ? OBJECT : BY_CLASS.get(value.getClass());
  }

  private static Kind ofFunction(JSFunctionObject function) {
    JSFunctionData data = function.getFunctionData();
    if (data.isBound()) {
      return FUNCTION;
    } else if (data.isGenerator()) {
      return data.isAsync() ? ASYNC_GENERATOR_FUNCTION : GENERATOR_FUNCTION;
    }
    return data.isAsync() ? ASYNC_FUNCTION : FUNCTION;
  }

  /** Returns the name that JavaScript knows this kind by. */
  public String label() {
    return label;
  }
}
