package dev.gyre.node.buffer;

import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.nio.ByteBuffer;
import java.util.List;

/** What Buffer does to many bytes at once. JavaScript checks the arguments. */
public final class BufferBinding implements OldBinding {
  private static final int MAX_STRING_LENGTH = 0x1fffffe8;
  private static final List<Encoding> ENCODINGS = List.of(Encoding.values());

  public BufferBinding(Host host) {}

  @Override
  public void export(Exports exports) {
    exports.value("maxStringLength", MAX_STRING_LENGTH);
    exports.value("encodings", ENCODINGS.stream().map(Encoding::label).toList());
    exports.function("encode", args -> encoding(args).encode(args.string(1)));
    exports.function("decode", args -> decode(encoding(args), range(args, 1)));
    exports.function("write", args -> encoding(args).write(args.string(1), range(args, 2)));
    exports.function("utf8Length", args -> Utf8.length(args.string(0)));
    exports.function("compare", args -> Bytes.compare(args.bytes(0), args.bytes(1)));
    exports.function(
        "search", args -> Bytes.search(args.bytes(0), args.bytes(1), args.int32(2), args.int32(3)));
    exports.action("fill", args -> Bytes.fill(range(args, 1), args.bytes(0)));
    exports.action("copy", args -> range(args, 3).put(range(args, 0)));
    exports.function("isUtf8", args -> Utf8.isValid(args.bytes(0)));
    exports.function("isAscii", args -> Bytes.isAscii(args.bytes(0)));
  }

  private static Encoding encoding(Arguments args) {
    return ENCODINGS.get(args.int32(0));
  }

  /** Reads a view, a start and an end. A program can shrink or fake a view after the checks. */
  private static ByteBuffer range(Arguments args, int index) {
    ByteBuffer bytes = args.bytes(index);
    int start = args.int32(index + 1);
    int end = args.int32(index + 2);
    if (start < 0 || start > end || end > bytes.limit()) {
      throw new JsError(JsError.Type.RANGE_ERROR, "Index out of range")
          .with("code", "ERR_OUT_OF_RANGE");
    }
    return bytes.slice(start, end - start);
  }

  private static String decode(Encoding encoding, ByteBuffer bytes) {
    if (encoding.textLength(bytes.remaining()) > MAX_STRING_LENGTH) {
      throw new JsError(
              JsError.Type.ERROR, "Cannot create a string longer than 0x1fffffe8 characters")
          .with("code", "ERR_STRING_TOO_LONG");
    }
    return encoding.decode(bytes);
  }
}
