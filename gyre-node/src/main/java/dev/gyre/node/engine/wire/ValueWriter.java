package dev.gyre.node.engine.wire;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.nodes.Node;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.object.Shape;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSArrayBuffer;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferViewBase;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSBigIntObject;
import com.oracle.truffle.js.runtime.builtins.JSBooleanObject;
import com.oracle.truffle.js.runtime.builtins.JSDateObject;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSNumberObject;
import com.oracle.truffle.js.runtime.builtins.JSRegExpObject;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.builtins.JSStringObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.gyre.node.engine.data.Fields;
import dev.gyre.node.engine.data.Shapes;
import dev.gyre.node.engine.realm.Internals;
import dev.gyre.node.engine.realm.Kind;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values. Getters run, and may throw. */
public final class ValueWriter {
  /** Decides what the format leaves open. */
  public interface Rules {
    /**
     * Returns what writes an object in a form of the host's, or null for the usual one. It is asked
     * about instances of classes, errors, views, and whatever has no usual form.
     */
    @Nullable Runnable hostForm(Object object, Kind kind);

    /** Returns whether {@link #hostForm} wants to see plain objects too. */
    boolean seesAll();

    /** Returns the number by which the reader will find a SharedArrayBuffer. */
    long share(Object buffer);

    /** Throws for a value that has no form, or returns if its properties will do. */
    void refuse(Object value);
  }

  static final Node HERE = RootNode.createConstantNode(0);

  public final Sink out = new Sink();

  private final JSRealm realm = JSRealm.get(null);
  private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>(4);
  private final IdentityHashMap<Object, Long> transferred = new IdentityHashMap<>(0);
  private final Shapes shapes = Internals.shapes();
  private final Rules rules;

  public ValueWriter(Rules rules) {
    this.rules = rules;
  }

  public void writeHeader() {
    out.tag(Tags.VERSION).varint(Tags.FORMAT);
  }

  /** Has an ArrayBuffer written as a number, in place of its bytes. */
  public void transfer(Object buffer, long id) {
    transferred.put(buffer, id);
  }

  public void write(Object value) {
    if (value instanceof TruffleString text) {
      out.text(Strings.toJavaString(text));
    } else if (JSRuntime.isNumber(value) || value instanceof Long) {
      out.number(JSRuntime.toDouble(value));
    } else if (value instanceof Boolean truth) {
      out.tag(truth ? Tags.TRUE : Tags.FALSE);
    } else if (value == Undefined.instance || value == Null.instance) {
      out.tag(value == Null.instance ? Tags.NULL : Tags.UNDEFINED);
    } else if (value instanceof BigInt number) {
      out.tag(Tags.BIGINT).bigint(number.bigIntegerValue());
    } else if (seen.containsKey(value)) {
      out.tag(Tags.SEEN).varint(seen.get(value));
    } else {
      TruffleSafepoint.poll(HERE);
      writeNew(value, Kind.of(value));
    }
  }

  private void writeNew(Object value, Kind kind) {
    Runnable form = mayBeTheHosts(value, kind) ? rules.hostForm(value, kind) : null;
    if (form == null && value instanceof JSArrayBufferViewBase view) {
      write(view.getArrayBuffer());
    }
    seen.put(value, seen.size());
    if (form != null) {
      out.tag(Tags.HOST);
      form.run();
      return;
    }
    switch (kind) {
      case OBJECT -> writeObject((JSObject) value);
      case ARRAY -> writeArray((JSArrayObject) value);
      case MAP -> writeItems(((JSMapObject) value).getMap(), true);
      case SET -> writeItems(((JSSetObject) value).getMap(), false);
      case DATE -> out.tag(Tags.DATE).float64(((JSDateObject) value).getTimeMillis());
      case REGEXP -> writeRegExp((JSRegExpObject) value);
      case ERROR -> writeError((JSObject) value);
      case ARRAY_BUFFER -> writeBuffer((JSArrayBufferObject) value);
      case SHARED_ARRAY_BUFFER -> out.tag(Tags.SHARED_BUFFER).varint(rules.share(value));
      case TYPED_ARRAY, DATA_VIEW -> writeView((JSArrayBufferViewBase) value);
      case BOOLEAN ->
          out.tag(((JSBooleanObject) value).getBooleanValue() ? Tags.BOXED_TRUE : Tags.BOXED_FALSE);
      case NUMBER ->
          out.tag(Tags.BOXED_NUMBER).float64(((JSNumberObject) value).getNumber().doubleValue());
      case BIGINT ->
          out.tag(Tags.BOXED_BIGINT)
              .bigint(((JSBigIntObject) value).getBigIntValue().bigIntegerValue());
      case STRING ->
          out.tag(Tags.BOXED_STRING)
              .text(Strings.toJavaString(((JSStringObject) value).getString()));
      default -> {
        rules.refuse(value);
        writeObject((JSObject) value);
      }
    }
  }

  private boolean mayBeTheHosts(Object value, Kind kind) {
    return switch (kind) {
      case OBJECT ->
          rules.seesAll() || JSObject.getPrototype((JSObject) value) != realm.getObjectPrototype();
      case ERROR, TYPED_ARRAY, DATA_VIEW, OPAQUE, PRIMITIVE -> true;
      default -> false;
    };
  }

  private void writeObject(JSObject object) {
    out.tag(Tags.OBJECT);
    Fields fields = shapes.of(object);
    int count =
        fields.isOrdinary
            ? writeFields(object, fields)
            : writeProperties(object, JSObject.enumerableOwnNames(object));
    out.tag(Tags.OBJECT_END).varint(count);
  }

  private int writeFields(JSObject object, Fields fields) {
    int count = 0;
    for (int i = 0; i < fields.keys.length; i++) {
      // A getter may have deleted it.
      if (object.getShape() == fields.shape || JSObject.hasOwnProperty(object, fields.keys[i])) {
        writeProperty(fields.keys[i], fields.get(object, i));
        count++;
      }
    }
    return count;
  }

  private int writeProperties(JSObject object, List<?> keys) {
    int count = 0;
    for (Object key : keys) {
      if (key instanceof TruffleString name && JSObject.hasOwnProperty(object, name)) {
        writeProperty(name, JSObject.get(object, name));
        count++;
      }
    }
    return count;
  }

  private void writeProperty(TruffleString key, Object value) {
    String name = Strings.toJavaString(key);
    boolean mayBeIndex = !name.isEmpty() && Character.isDigit(name.charAt(0));
    if (mayBeIndex && JSRuntime.isArrayIndex(key)) {
      out.number((double) JSRuntime.propertyKeyToArrayIndex(key));
    } else {
      out.text(name);
    }
    write(value);
  }

  private void writeArray(JSArrayObject array) {
    long length = array.getArrayType().length(array);
    boolean isFast = shapes.of(array).isArray;
    long filled = 0;
    while (filled < length && hasElement(array, isFast, filled)) {
      filled++;
    }
    boolean isDense = filled == length;
    out.tag(isDense ? Tags.DENSE : Tags.SPARSE).varint(length);
    Shape shape = array.getShape();
    for (long i = 0; isDense && i < length; i++) {
      isFast &= array.getShape() == shape;
      if (hasElement(array, isFast, i)) {
        write(isFast ? array.getArrayType().getElement(array, i) : JSObject.get(array, i));
      } else {
        out.tag(Tags.HOLE);
      }
    }
    int count;
    if (isDense && isFast && array.getShape() == shape) {
      count = writeFields(array, shapes.of(array));
    } else {
      count =
          writeProperties(
              array,
              isDense ? Internals.namedKeys(array, false) : JSObject.enumerableOwnNames(array));
    }
    out.tag(isDense ? Tags.DENSE_END : Tags.SPARSE_END).varint(count).varint(length);
  }

  /** A fast array keeps all its elements apart from its properties, and none has a getter. */
  private static boolean hasElement(JSArrayObject array, boolean isFast, long index) {
    return isFast
        ? array.getArrayType().hasElement(array, index)
        : JSObject.hasOwnProperty(array, index);
  }

  private void writeItems(JSHashMap map, boolean arePairs) {
    List<Object> items = new ArrayList<>();
    for (JSHashMap.Cursor cursor = map.getEntries(); cursor.advance(); ) {
      items.add(cursor.getKey());
      if (arePairs) {
        items.add(cursor.getValue());
      }
    }
    out.tag(arePairs ? Tags.MAP : Tags.SET);
    items.forEach(this::write);
    out.tag(arePairs ? Tags.MAP_END : Tags.SET_END).varint(items.size());
  }

  /** A fresh copy has none of the program's own getters. */
  private void writeRegExp(JSRegExpObject original) {
    JSObject copy =
        (JSObject) JSRuntime.construct(realm.getRegExpConstructor(), new Object[] {original});
    String flags = JSRuntime.toJavaString(JSObject.get(copy, Strings.constant("flags")));
    out.tag(Tags.REGEXP).text(JSRuntime.toJavaString(JSObject.get(copy, Strings.SOURCE)));
    out.varint(flags.chars().map(flag -> 1 << Tags.REGEXP_FLAGS.indexOf(flag)).sum());
  }

  private void writeError(JSObject error) {
    PropertyDescriptor message = JSObject.getOwnProperty(error, Strings.MESSAGE);
    PropertyDescriptor cause = JSObject.getOwnProperty(error, Strings.CAUSE);
    String name = JSRuntime.toJavaString(JSObject.get(error, Strings.NAME));
    out.tag(Tags.ERROR);
    for (int i = 0; i < Tags.ERRORS.size(); i++) {
      if (Tags.ERRORS.get(i).name().equals(name)) {
        out.tag(Tags.ERROR_TAGS.charAt(i));
      }
    }
    if (message != null && message.isDataDescriptor()) {
      out.tag(Tags.MESSAGE).text(JSRuntime.toJavaString(message.getValue()));
    }
    if (JSObject.get(error, JSError.STACK_NAME) instanceof TruffleString stack) {
      out.tag(Tags.STACK).text(Strings.toJavaString(stack));
    }
    if (cause != null && cause.isDataDescriptor()) {
      out.tag(Tags.CAUSE);
      write(cause.getValue());
    }
    out.tag(Tags.ERROR_END);
  }

  private void writeBuffer(JSArrayBufferObject buffer) {
    Long id = transferred.get(buffer);
    if (id != null) {
      out.tag(Tags.TRANSFERRED_BUFFER).varint(id);
      return;
    } else if (JSArrayBuffer.isDetachedBuffer(buffer)) {
      rules.refuse(buffer);
    }
    out.tag(buffer.isFixedLength() ? Tags.BUFFER : Tags.RESIZABLE_BUFFER);
    out.varint(buffer.getByteLength());
    if (!buffer.isFixedLength()) {
      out.varint(buffer.getMaxByteLength());
    }
    out.raw(MovedBuffer.contentsOf(buffer));
  }

  private void writeView(JSArrayBufferViewBase view) {
    JSArrayBufferObject buffer = view.getArrayBuffer();
    int length = MovedBuffer.byteLengthOf(view);
    if (view.getByteOffset() + length > buffer.getByteLength()) {
      rules.refuse(view);
    }
    boolean resizes = !buffer.isFixedLength() && !(buffer instanceof JSArrayBufferObject.Shared);
    out.tag(Tags.VIEW)
        .tag(
            view instanceof JSTypedArrayObject array
                ? Tags.VIEW_TAGS.charAt(Tags.VIEWS.indexOf(array.getArrayType().getFactory()))
                : Tags.DATA_VIEW)
        .varint(view.getByteOffset())
        .varint(length)
        .varint(
            (view.hasAutoLength() ? Tags.TRACKS_LENGTH : 0)
                | (resizes ? Tags.IS_OVER_RESIZABLE : 0));
  }
}
