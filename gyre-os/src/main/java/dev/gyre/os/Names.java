package dev.gyre.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/**
 * A name is bytes to the system and a string here. One that is not UTF-8 has each byte above 0x7F
 * as a lone surrogate, U+DC80 to U+DCFF, so that it goes back as it came.
 */
public final class Names {
  private static final int ESCAPE = 0xDC00;

  private Names() {}

  public static String decode(byte[] bytes, int from, int to) {
    String text = new String(bytes, from, to - from, UTF_8);
    if (text.indexOf('\uFFFD') < 0
        || Arrays.equals(text.getBytes(UTF_8), Arrays.copyOfRange(bytes, from, to))) {
      return text;
    }
    StringBuilder escaped = new StringBuilder();
    for (int i = from; i < to; i++) {
      escaped.append((char) (bytes[i] >= 0 ? bytes[i] : ESCAPE | (bytes[i] & 0xFF)));
    }
    return escaped.toString();
  }

  /** Decodes the C string that starts at {@code from}. */
  static String decodeTerminated(byte[] bytes, int from) {
    int end = from;
    while (bytes[end] != 0) {
      end++;
    }
    return decode(bytes, from, end);
  }

  public static byte[] encode(String name) {
    if (!hasSurrogate(name)) {
      return name.getBytes(UTF_8);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int point : name.codePoints().toArray()) {
      if ((point & ~0x7F) == (ESCAPE | 0x80)) {
        bytes.write(point);
      } else {
        bytes.writeBytes(Character.toString(point).getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private static boolean hasSurrogate(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (Character.isLowSurrogate(name.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** Returns a C string. A name with a NUL in it would be cut short, and is refused. */
  static byte[] terminated(String name) throws SystemException {
    if (name.indexOf(0) >= 0) {
      throw Errno.EINVAL.failure();
    }
    byte[] bytes = encode(name);
    return Arrays.copyOf(bytes, bytes.length + 1);
  }
}
