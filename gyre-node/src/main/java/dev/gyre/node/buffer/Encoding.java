package dev.gyre.node.buffer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/** Node's ways between text and bytes. Like Node's, none of them refuses malformed input. */
public enum Encoding {
  UTF8,
  UTF16LE,
  LATIN1,
  ASCII,
  BASE64,
  BASE64URL,
  HEX;

  /** For each byte: its digit in the first alphabet of Base64, or 0. */
  private static final byte[] BASE64_DIGITS = new byte[256];

  /** For each byte: its value as a digit, or -1. */
  private static final byte[] HEX_VALUES = new byte[256];

  static {
    for (int c = 0; c < 256; c++) {
      boolean isPlain = c == '+' || c == '/' || (c < 0x80 && Character.isLetterOrDigit(c));
      BASE64_DIGITS[c] = (byte) (isPlain ? c : c == '-' ? '+' : c == '_' ? '/' : 0);
      HEX_VALUES[c] = (byte) Character.digit(c, 16);
    }
  }

  /** Returns the name that JavaScript knows this by. */
  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public byte[] encode(String text) {
    return switch (this) {
      case UTF8 -> Utf8.encode(text);
      case UTF16LE -> codeUnits(text);
      case LATIN1, ASCII -> lowBytes(text);
      case BASE64, BASE64URL -> parseBase64(lowBytes(text));
      case HEX -> parseHex(lowBytes(text));
    };
  }

  /** Returns the text of the remaining bytes, and leaves the position alone. */
  public String decode(ByteBuffer bytes) {
    int length = bytes.remaining();
    int from = bytes.hasArray() ? bytes.arrayOffset() + bytes.position() : 0;
    byte[] array = bytes.hasArray() ? bytes.array() : copy(bytes);
    return switch (this) {
      case UTF8 -> Utf8.decode(array, from, length);
      case UTF16LE -> bytes.slice().order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString();
      case LATIN1 -> new String(array, from, length, ISO_8859_1);
      case ASCII -> sevenBits(copy(bytes));
      case BASE64 -> Base64.getEncoder().encodeToString(copy(bytes));
      case BASE64URL -> Base64.getUrlEncoder().withoutPadding().encodeToString(copy(bytes));
      case HEX -> HexFormat.of().formatHex(array, from, from + length);
    };
  }

  /** Writes as many whole characters as fit, and returns the number of bytes. */
  int write(String text, ByteBuffer target) {
    int room = target.remaining();
    if (this == UTF8 && text.length() > room) {
      Utf8.write(text, target);
      return room - target.remaining();
    }
    byte[] bytes = encode(text);
    int count = Math.min(bytes.length, this == UTF16LE ? room & ~1 : room);
    while (this == UTF8 && count < bytes.length && (bytes[count] & 0xC0) == 0x80) {
      count--;
    }
    target.put(bytes, 0, count);
    return count;
  }

  /** Returns the length that Node holds against its limit for strings. */
  long textLength(int bytes) {
    return switch (this) {
      case UTF8, LATIN1, ASCII -> bytes;
      case UTF16LE -> bytes / 2;
      case BASE64, BASE64URL -> bytes * 4L / 3;
      case HEX -> bytes * 2L;
    };
  }

  private static byte[] copy(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(buffer.position(), bytes);
    return bytes;
  }

  /** The JDK's UTF-16 charsets would replace lone surrogates, which Node keeps. */
  private static byte[] codeUnits(String text) {
    byte[] bytes = new byte[text.length() * 2];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().put(text);
    return bytes;
  }

  @SuppressWarnings("deprecation") // The low byte of each character is just what is wanted.
  private static byte[] lowBytes(String text) {
    byte[] bytes = new byte[text.length()];
    text.getBytes(0, bytes.length, bytes, 0);
    return bytes;
  }

  private static String sevenBits(byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] &= 0x7F;
    }
    return new String(bytes, ISO_8859_1);
  }

  /** Takes both alphabets, skips what is in neither, and stops at the first padding. */
  private static byte[] parseBase64(byte[] text) {
    int count = 0;
    for (int i = 0; i < text.length && text[i] != '='; i++) {
      byte digit = BASE64_DIGITS[text[i] & 0xFF];
      text[count] = digit;
      count += digit == 0 ? 0 : 1;
    }
    return Base64.getDecoder().decode(Arrays.copyOf(text, count % 4 == 1 ? count - 1 : count));
  }

  /** Stops at the first pair that is not two digits. */
  private static byte[] parseHex(byte[] text) {
    byte[] bytes = new byte[text.length / 2];
    for (int i = 0; i < bytes.length; i++) {
      int value = HEX_VALUES[text[2 * i] & 0xFF] << 4 | HEX_VALUES[text[2 * i + 1] & 0xFF];
      if (value < 0) {
        return Arrays.copyOf(bytes, i);
      }
      bytes[i] = (byte) value;
    }
    return bytes;
  }
}
