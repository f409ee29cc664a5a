package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSArguments;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSDataViewObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** JavaScript values, by position, on their way to Java. A missing one is undefined. */
public final class Arguments {
  private final JSRealm realm;

  /** In the layout of a GraalJS frame: the receiver and the function come first. */
  private final Object[] frame;

  Arguments(JSRealm realm, Object[] frame) {
    this.realm = realm;
    this.frame = frame;
  }

  static Arguments of(JSRealm realm, Object... values) {
    return new Arguments(realm, JSArguments.create(Undefined.instance, Undefined.instance, values));
  }

  public int count() {
    return JSArguments.getUserArgumentCount(frame);
  }

  /** Returns the value unconverted, to keep or to hand back to JavaScript. */
  public Object value(int index) {
    return at(frame, index);
  }

  static Object at(Object[] frame, int index) {
    return index < JSArguments.getUserArgumentCount(frame)
        ? JSArguments.getUserArgument(frame, index)
        : Undefined.instance;
  }

  Object receiver() {
    return JSArguments.getThisObject(frame);
  }

  public boolean isNullish(int index) {
    return JSRuntime.isNullOrUndefined(value(index));
  }

  public String string(int index) {
    return JSRuntime.toJavaString(value(index));
  }

  public boolean bool(int index) {
    return JSRuntime.toBoolean(value(index));
  }

  public int int32(int index) {
    return JSRuntime.toInt32(value(index));
  }

  public double number(int index) {
    return JSRuntime.toDouble(value(index));
  }

  public long int64(int index) {
    return (long) number(index);
  }

  public BigInteger bigint(int index) {
    return JSRuntime.toBigInt(value(index)).bigIntegerValue();
  }

  /** Returns the values from {@code index} on. */
  public Object[] rest(int index) {
    return count() <= index
        ? JSArguments.EMPTY_ARGUMENTS_ARRAY
        : JSArguments.extractUserArguments(frame, index);
  }

  /** Returns one value, at index 0. */
  public Arguments only(int index) {
    return of(realm, value(index));
  }

  /** Returns a property of the first value, at index 0. */
  public Arguments member(String key) {
    return of(realm, JSObject.get((JSDynamicObject) value(0), Strings.fromJavaString(key)));
  }

  public <T> List<T> list(int index, BiFunction<Arguments, Integer, T> read) {
    Arguments elements = array(index);
    List<T> list = new ArrayList<>(elements.count());
    for (int i = 0; i < elements.count(); i++) {
      list.add(read.apply(elements, i));
    }
    return list;
  }

  /** Returns an object's own enumerable properties, in their order. */
  public <T> Map<String, T> map(int index, BiFunction<Arguments, Integer, T> read) {
    JSDynamicObject object = (JSDynamicObject) value(index);
    Map<String, T> map = new LinkedHashMap<>();
    for (TruffleString key : JSObject.enumerableOwnNames(object)) {
      map.put(key.toJavaStringUncached(), read.apply(of(realm, JSObject.get(object, key)), 0));
    }
    return map;
  }

  /** Returns the elements of an array. */
  public Arguments array(int index) {
    JSDynamicObject array = (JSDynamicObject) value(index);
    Object[] elements = new Object[JSRuntime.toInt32(JSObject.get(array, Strings.LENGTH))];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = JSObject.get(array, i);
    }
    return of(realm, elements);
  }

  /** Returns the bytes of a typed array, DataView or ArrayBuffer: the same memory, not a copy. */
  public ByteBuffer bytes(int index) {
    Object value = value(index);
    if (value instanceof JSTypedArrayObject view) {
      return slice(view.getArrayBuffer(), view.getByteOffset(), view.getByteLength());
    } else if (value instanceof JSDataViewObject view) {
      return slice(view.getArrayBuffer(), view.getByteOffset(), view.getByteLength());
    } else if (value instanceof JSArrayBufferObject buffer) {
      return slice(buffer, 0, buffer.getByteLength());
    }
    throw new JsError(JsError.Type.TYPE_ERROR, "The argument must be a buffer")
        .with("code", "ERR_INVALID_ARG_TYPE");
  }

  /** Returns a copy of {@link #bytes}. */
  public byte[] copyOfBytes(int index) {
    ByteBuffer source = bytes(index);
    return ByteBuffer.allocate(source.remaining()).put(source).array();
  }

  private static ByteBuffer slice(JSArrayBufferObject buffer, int offset, int length) {
    if (buffer.isDetached() || offset + length > buffer.getByteLength()) {
      return ByteBuffer.allocate(0);
    }
    ByteBuffer whole =
        buffer instanceof JSArrayBufferObject.Heap heap
            ? ByteBuffer.wrap(heap.getByteArray())
            : JSArrayBuffer.getDirectByteBuffer(buffer);
    return whole.slice(offset, length);
  }

  /** Returns the Java object that JavaScript was given as an opaque token. */
  public <T> T token(int index, Class<T> type) {
    return type.cast(((Values.Token) value(index)).value());
  }

  /** Returns the callback of a job, as async hooks would have it. One on files has no name. */
  public Callback completion(int index, String name) {
    Realm own = Surroundings.of(realm).realm();
    return own.jobWrapper == null
        ? callback(index)
        : own.ask(own.jobWrapper, name, value(index)).callback(0);
  }

  /** Returns the function at {@code index} as a callback, with no receiver and no arguments. */
  public Callback callback(int index) {
    return new Callback(realm, value(index), Undefined.instance);
  }
}
