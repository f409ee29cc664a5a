package dev.gyre.node.buffer;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.budget.Pace;
import dev.gyre.node.engine.realm.JsError;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Buffer does to many bytes at once. JavaScript checks the arguments. */
@Binding("buffer")
final class BufferBinding {
  private static final int MAX_STRING_LENGTH = 0x1fffffe8;
  private static final List<Encoding> ENCODINGS = List.of(Encoding.values());

  @Js final int maxStringLength = MAX_STRING_LENGTH;

  /** The functions take an encoding as its index here. */
  @Js
  final List<@Ts("BufferEncoding") String> encodings =
      ENCODINGS.stream().map(Encoding::label).toList();

  @Js
  static byte[] encode(int encoding, String text) {
    return ENCODINGS.get(encoding).encode(text);
  }

  @Js
  static String decode(int encoding, ByteBuffer bytes, int start, int end) {
    return decode(ENCODINGS.get(encoding), range(bytes, start, end));
  }

  /** Writes as many whole characters as fit, and returns the number of bytes. */
  @Js
  static int write(int encoding, String text, ByteBuffer target, int start, int end) {
    return ENCODINGS.get(encoding).write(text, range(target, start, end));
  }

  @Js
  static long utf8Length(String text) {
    return Utf8.length(text);
  }

  @Js
  static @Ts("-1 | 0 | 1") int compare(ByteBuffer a, ByteBuffer b) {
    return Bytes.compare(a, b);
  }

  @Js
  static int search(ByteBuffer haystack, ByteBuffer needle, int from, int step) {
    return Bytes.search(haystack, needle, from, step);
  }

  @Js
  static void fill(ByteBuffer pattern, ByteBuffer target, int start, int end) {
    Bytes.fill(range(target, start, end), pattern);
  }

  @Js
  static void copy(ByteBuffer source, int from, int to, ByteBuffer target, int start, int end) {
    range(target, start, end).put(range(source, from, to));
  }

  @Js
  static boolean isUtf8(ByteBuffer bytes) {
    return Utf8.isValid(bytes);
  }

  @Js
  static boolean isAscii(ByteBuffer bytes) {
    return Bytes.isAscii(bytes);
  }

  @Js
  static @Nullable String latin1ToBase64(String text) {
    return WebBase64.encode(text);
  }

  @Js
  static @Nullable String base64ToLatin1(String text) {
    return WebBase64.decode(text);
  }

  @Js
  static boolean endsInLoneDigit(String text) {
    return WebBase64.endsInLoneDigit(text);
  }

  /** A program can shrink or fake a view after the checks. */
  private static ByteBuffer range(ByteBuffer bytes, int start, int end) {
    if (start < 0 || start > end || end > bytes.limit()) {
      throw new JsError(JsError.Type.RANGE_ERROR, "Index out of range")
          .with("code", "ERR_OUT_OF_RANGE");
    }
    return bytes.slice(start, end - start);
  }

  static String decode(Encoding encoding, ByteBuffer bytes) {
    if (encoding.textLength(bytes.remaining()) > MAX_STRING_LENGTH) {
      throw new JsError(
              JsError.Type.ERROR, "Cannot create a string longer than 0x1fffffe8 characters")
          .with("code", "ERR_STRING_TOO_LONG");
    }
    Pace.claim(2L * bytes.remaining());
    return encoding.decode(bytes);
  }
}
