package dev.gyre.node.buffer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;

/** The JDK's UTF-8, with the web's rules for what is malformed. */
public final class Utf8 {
  private static final char REPLACEMENT = '\uFFFD';

  private Utf8() {}

  public static byte[] encode(String text) {
    if (!hasSurrogate(text)) {
      return text.getBytes(UTF_8);
    }
    // String.getBytes would turn a lone one into a question mark.
    byte[] bytes = new byte[length(text)];
    write(text, ByteBuffer.wrap(bytes));
    return bytes;
  }

  /** Replaces each lone surrogate. */
  public static String wellFormed(String text) {
    return hasSurrogate(text) ? new String(encode(text), UTF_8) : text;
  }

  private static boolean hasSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** Writes as many whole characters as fit. */
  static void write(String text, ByteBuffer target) {
    UTF_8
        .newEncoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .replaceWith(String.valueOf(REPLACEMENT).getBytes(UTF_8))
        .encode(CharBuffer.wrap(text), target, true);
  }

  static int length(String text) {
    int bytes = 0;
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      bytes += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
      i += Character.charCount(point);
    }
    return bytes;
  }

  public static String decode(byte[] bytes, int offset, int length) {
    String text = new String(bytes, offset, length, UTF_8);
    return text.indexOf(REPLACEMENT) < 0 ? text : repair(ByteBuffer.wrap(bytes, offset, length));
  }

  /** The JDK replaces an encoded surrogate as a whole, and the web replaces each of its bytes. */
  private static String repair(ByteBuffer bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    CharBuffer text = CharBuffer.allocate(bytes.remaining());
    for (CoderResult result = decoder.decode(bytes, text, true);
        result.isError();
        result = decoder.decode(bytes, text, true)) {
      int at = bytes.position();
      boolean surrogate =
          result.length() > 1 && bytes.get(at) == (byte) 0xED && (bytes.get(at + 1) & 0x20) != 0;
      bytes.position(at + (surrogate ? 1 : result.length()));
      text.put(REPLACEMENT);
    }
    return text.flip().toString();
  }

  static boolean isValid(ByteBuffer bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    CharBuffer scratch = CharBuffer.allocate(4096);
    CoderResult result;
    do {
      result = decoder.decode(bytes, scratch.clear(), true);
    } while (result.isOverflow());
    return !result.isError();
  }
}
