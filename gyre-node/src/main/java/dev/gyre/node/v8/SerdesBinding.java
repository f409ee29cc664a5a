package dev.gyre.node.v8;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.budget.Heap;
import dev.gyre.node.engine.realm.Kind;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.wire.Sink;
import dev.gyre.node.engine.wire.ValueReader;
import dev.gyre.node.engine.wire.ValueWriter;
import dev.gyre.node.kernel.Host;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The wire format, under rules that a Serializer or a Deserializer gives. */
@Binding("v8/serdes")
final class SerdesBinding {
  private final Realm realm;

  SerdesBinding(Host host) {
    realm = host.realm();
  }

  @Js
  ValueWriter writer(
      @Ts("(object: any, isView: boolean) => boolean") Object isHost,
      @Ts("(object: object) => void") Object writeHost,
      @Ts("(buffer: SharedArrayBuffer) => number") Object share,
      @Ts("(value: unknown) => void") Object refuse) {
    return new ValueWriter(
        new ValueWriter.Rules() {
          @Override
          public @Nullable Runnable hostForm(Object object, Kind kind) {
            boolean isView = kind == Kind.TYPED_ARRAY || kind == Kind.DATA_VIEW;
            return realm.ask(isHost, object, isView).bool(0)
                ? () -> realm.call(writeHost, null, object)
                : null;
          }

          @Override
          public boolean seesAll() {
            return false;
          }

          @Override
          public long share(Object buffer) {
            return Integer.toUnsignedLong(realm.ask(share, buffer).int32(0));
          }

          @Override
          public void refuse(Object value) {
            realm.call(refuse, null, value);
          }
        });
  }

  @Js
  static void writeHeader(ValueWriter writer) {
    writer.writeHeader();
  }

  @Js
  static void writeValue(ValueWriter writer, Object value) {
    writer.write(value);
  }

  @Js
  static void transfer(ValueWriter writer, Object buffer, long id) {
    writer.transfer(buffer, id);
  }

  @Js
  static void writeVarint(ValueWriter writer, int high, int low) {
    writer.out.varint((long) high << 32 | Integer.toUnsignedLong(low));
  }

  @Js
  static void writeDouble(ValueWriter writer, double number) {
    writer.out.float64(number);
  }

  @Js
  static void writeBytes(ValueWriter writer, ByteBuffer bytes) {
    writer.out.raw(bytes);
  }

  @Js
  static byte[] release(ValueWriter writer) {
    ByteBuffer all = writer.out.release();
    return ByteBuffer.allocate(all.remaining()).put(all).array();
  }

  @Js
  ValueReader reader(
      ByteBuffer bytes,
      @Ts("() => object") Object readHost,
      @Ts("(id: number) => unknown") Object findBuffer) {
    return new ValueReader(
        bytes,
        new ValueReader.Rules() {
          @Override
          public Object readHostForm() {
            return realm.call(readHost, null);
          }

          @Override
          public @Nullable Object buffer(long id) {
            Object found = realm.call(findBuffer, null, id);
            return Kind.of(found) == Kind.PRIMITIVE ? null : found;
          }
        },
        readHost);
  }

  @Js
  static void readHeader(ValueReader reader) {
    reader.readHeader();
  }

  @Js
  static long version(ValueReader reader) {
    return reader.version();
  }

  @Js
  static Object readValue(ValueReader reader) {
    return reader.read();
  }

  /** Returns the high half and the low. */
  @Js
  static List<Long> readVarint(ValueReader reader) {
    long number = reader.in.varint();
    return List.of(number >>> 32, number & 0xFFFF_FFFFL);
  }

  @Js
  static double readDouble(ValueReader reader) {
    return reader.in.float64();
  }

  /** Moves past so many bytes, and returns where they start. */
  @Js
  static int pass(ValueReader reader, long length) {
    return reader.in.pass(length);
  }

  @Js
  static boolean isLatin1(String text) {
    return Sink.isLatin1(text);
  }

  @Js
  static long heapLimit() {
    return Heap.limit();
  }
}
