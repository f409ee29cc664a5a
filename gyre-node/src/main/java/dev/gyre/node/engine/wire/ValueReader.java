package dev.gyre.node.engine.wire;

import static dev.gyre.node.engine.wire.Source.expect;

import com.oracle.truffle.api.TruffleSafepoint;
import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.BigInt;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSErrorType;
import com.oracle.truffle.js.runtime.JSException;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.array.TypedArrayFactory;
import com.oracle.truffle.js.runtime.builtins.JSArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayBufferObject;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSDate;
import com.oracle.truffle.js.runtime.builtins.JSError;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSMap;
import com.oracle.truffle.js.runtime.builtins.JSMapObject;
import com.oracle.truffle.js.runtime.builtins.JSOrdinary;
import com.oracle.truffle.js.runtime.builtins.JSSet;
import com.oracle.truffle.js.runtime.builtins.JSSetObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.Null;
import com.oracle.truffle.js.runtime.objects.PropertyDescriptor;
import com.oracle.truffle.js.runtime.objects.Undefined;
import com.oracle.truffle.js.runtime.util.JSHashMap;
import dev.gyre.node.engine.data.Shapes;
import dev.gyre.node.engine.realm.Internals;
import dev.gyre.node.engine.realm.JsError;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads values. Damaged bytes give a {@link JsError}. */
public final class ValueReader {
  /** The other half of {@link ValueWriter.Rules}. */
  public interface Rules {
    Object readHostForm();

    /** Returns the transferred or shared buffer with this number, if there is one. */
    @Nullable Object buffer(long id);
  }

  /** Node 8 wrote this one. Views have flags only in later ones. */
  private static final int OLDEST = 13;

  public final Source in;

  private final JSRealm realm;
  private final JSContext context;
  private final List<@Nullable Object> seen = new ArrayList<>();
  private final Shapes shapes = Internals.shapes();
  private final Rules rules;
  private long version;

  /** The values belong to the realm of {@code resident}, which is a function. */
  public ValueReader(ByteBuffer bytes, Rules rules, Object resident) {
    realm = ((JSFunctionObject) resident).getRealm();
    context = realm.getContext();
    this.in = new Source(bytes);
    this.rules = rules;
  }

  public void readHeader() {
    version = in.skip(Tags.VERSION) ? in.uint32() : 0;
    if (version < OLDEST || version > Tags.FORMAT) {
      throw new JsError(
          JsError.Type.ERROR,
          "Unable to deserialize cloned data due to invalid or unsupported version.");
    }
  }

  public long version() {
    return version;
  }

  public Object read() {
    Object value = read(in.tag());
    return value instanceof JSArrayBufferObject buffer && in.skip(Tags.VIEW)
        ? remember(readView(buffer))
        : value;
  }

  private Object read(int tag) {
    TruffleSafepoint.poll(ValueWriter.HERE);
    return switch (tag) {
      case Tags.UNDEFINED -> Undefined.instance;
      case Tags.NULL -> Null.instance;
      case Tags.TRUE, Tags.FALSE -> tag == Tags.TRUE;
      case Tags.INT32 -> in.int32();
      case Tags.UINT32 -> JSRuntime.longToIntOrDouble(in.uint32());
      case Tags.DOUBLE -> in.float64();
      case Tags.BIGINT -> new BigInt(in.bigint());
      case Tags.UTF8, Tags.LATIN1, Tags.UTF16 -> Strings.fromJavaString(in.text(tag));
      case Tags.COUNT -> {
        in.varint();
        yield read();
      }
      case Tags.SEEN -> {
        long id = in.uint32();
        yield present(id < seen.size() ? seen.get((int) id) : null);
      }
      case Tags.OBJECT -> fill(remember(JSOrdinary.create(context, realm)), Tags.OBJECT_END);
      case Tags.DENSE, Tags.SPARSE -> readArray(tag == Tags.DENSE);
      case Tags.MAP -> {
        JSMapObject map = remember(JSMap.create(context, realm));
        readItems(map.getMap(), true);
        yield map;
      }
      case Tags.SET -> {
        JSSetObject set = remember(JSSet.create(context, realm));
        readItems(set.getMap(), false);
        yield set;
      }
      case Tags.ERROR -> readError();
      case Tags.HOST -> {
        int id = seen.size();
        seen.add(null);
        Object object = rules.readHostForm();
        seen.set(id, object);
        yield object;
      }
      default -> remember(readLeaf(tag));
    };
  }

  /** Reads an object that holds no other. */
  private Object readLeaf(int tag) {
    return switch (tag) {
      case Tags.DATE -> JSDate.create(context, realm, JSDate.timeClip(in.float64()));
      case Tags.REGEXP -> readRegExp();
      case Tags.BOXED_TRUE, Tags.BOXED_FALSE -> JSRuntime.toObject(tag == Tags.BOXED_TRUE);
      case Tags.BOXED_NUMBER -> JSRuntime.toObject(in.float64());
      case Tags.BOXED_BIGINT -> JSRuntime.toObject(new BigInt(in.bigint()));
      case Tags.BOXED_STRING -> JSRuntime.toObject(readText());
      case Tags.BUFFER, Tags.RESIZABLE_BUFFER -> {
        int length = in.count();
        int most = tag == Tags.BUFFER ? -1 : (int) Math.min(in.uint32(), Integer.MAX_VALUE);
        expect(most < 0 || most >= length);
        yield new MovedBuffer(in.copy(length), length, most).toBuffer(realm.getObjectConstructor());
      }
      case Tags.TRANSFERRED_BUFFER, Tags.SHARED_BUFFER -> present(rules.buffer(in.uint32()));
      default -> throw Source.damage();
    };
  }

  private <T> T remember(T object) {
    seen.add(object);
    return object;
  }

  private static Object present(@Nullable Object value) {
    if (value == null) {
      throw Source.damage();
    }
    return value;
  }

  private TruffleString readText() {
    if (read() instanceof TruffleString text) {
      return text;
    }
    throw Source.damage();
  }

  private JSObject fill(JSObject object, int end) {
    long count = 0;
    for (; !in.skip(end); count++) {
      if (end == Tags.OBJECT_END && in.skip(Tags.LATIN1)) {
        String name = in.text(Tags.LATIN1);
        shapes.keyAt(name, 0, name.length()).define(object, read());
      } else {
        Object key = read();
        expect(key instanceof TruffleString || JSRuntime.isNumber(key));
        expect(JSRuntime.createDataProperty(object, JSRuntime.toString(key), read()));
      }
    }
    expect(in.uint32() == count);
    return object;
  }

  private JSObject readArray(boolean isDense) {
    long length = isDense ? in.count() : in.uint32();
    JSArrayObject array = remember(JSArray.createEmptyZeroLength(context, realm));
    for (long i = 0; isDense && i < length; i++) {
      if (!in.skip(Tags.HOLE)) {
        Object element = read();
        array.setArrayType(array.getArrayType().setElement(array, i, element, true));
      }
    }
    if (array.getArrayType().length(array) != length) {
      JSObject.set(array, Strings.LENGTH, JSRuntime.longToIntOrDouble(length));
    }
    fill(array, isDense ? Tags.DENSE_END : Tags.SPARSE_END);
    expect(in.uint32() == length);
    return array;
  }

  private void readItems(JSHashMap map, boolean arePairs) {
    long count = 0;
    for (; !in.skip(arePairs ? Tags.MAP_END : Tags.SET_END); count += arePairs ? 2 : 1) {
      Object key = JSSet.normalize(read());
      map.put(key, arePairs ? read() : true);
    }
    expect(in.uint32() == count);
  }

  private Object readRegExp() {
    TruffleString source = readText();
    long bits = in.uint32();
    expect(bits >> Tags.REGEXP_FLAGS.length() == 0);
    StringBuilder flags = new StringBuilder();
    for (int i = 0; i < Tags.REGEXP_FLAGS.length(); i++) {
      flags.append((bits >> i) % 2 == 0 ? "" : Tags.REGEXP_FLAGS.charAt(i));
    }
    return construct(
        realm.getRegExpConstructor(), source, Strings.fromJavaString(flags.toString()));
  }

  private JSObject readError() {
    int known = Tags.ERROR_TAGS.indexOf(in.peek());
    JSErrorType type = known < 0 ? JSErrorType.Error : Tags.ERRORS.get(known);
    in.pass(known < 0 ? 0 : 1);
    Object message = in.skip(Tags.MESSAGE) ? readText() : Undefined.instance;
    JSObject error = remember(JSError.create(type, realm, message));
    JSObject.set(error, JSError.STACK_NAME, Undefined.instance);
    for (int tag = in.tag(); tag != Tags.ERROR_END; tag = in.tag()) {
      if (tag == Tags.STACK) {
        JSObject.set(error, JSError.STACK_NAME, readText());
      } else {
        expect(tag == Tags.CAUSE);
        JSObject.defineOwnProperty(
            error, Strings.CAUSE, PropertyDescriptor.createData(read(), false, true, true));
      }
    }
    return error;
  }

  private Object readView(JSArrayBufferObject buffer) {
    int tag = in.tag();
    int known = Tags.VIEW_TAGS.indexOf(tag);
    expect(known >= 0 || tag == Tags.DATA_VIEW);
    TypedArrayFactory factory = known < 0 ? null : Tags.VIEWS.get(known);
    int width = factory == null ? 1 : factory.getBytesPerElement();
    long offset = in.uint32();
    long length = in.uint32();
    long flags = version > OLDEST ? in.uint32() : 0;
    expect(offset + length <= buffer.getByteLength() && length % width == 0);
    return construct(
        factory == null
            ? realm.getDataViewConstructor()
            : realm.getArrayBufferViewConstructor(factory),
        buffer,
        (int) offset,
        (flags & Tags.TRACKS_LENGTH) == 0 ? (Object) (int) (length / width) : Undefined.instance);
  }

  private static Object construct(Object constructor, Object... arguments) {
    try {
      return JSRuntime.construct(constructor, arguments);
    } catch (JSException refused) {
      throw Source.damage();
    }
  }
}
