package dev.gyre.net.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/** Collects the strings of a head one by one, and holds their sum to the limit. */
final class Text {
  private static final boolean[] TOKEN = new boolean[256];

  static {
    for (int c = '!'; c <= '~'; c++) {
      TOKEN[c] = "\"(),/:;<=>?@[\\]{}".indexOf(c) < 0;
    }
  }

  private final int limit;
  private byte[] bytes = new byte[64];
  private int length;
  private int counted;

  Text(int limit) {
    this.limit = limit;
  }

  static boolean isToken(int c) {
    return TOKEN[c];
  }

  static boolean isBlank(int c) {
    return c == ' ' || c == '\t';
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean isControl(int c) {
    return (c < ' ' && c != '\t') || c == 0x7f;
  }

  void add(int c) throws HttpException {
    HttpException.Code.HEADER_OVERFLOW.unless(++counted < limit, "Header overflow");
    if (length == bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) Math.min(2L * length, limit));
    }
    bytes[length++] = (byte) c;
  }

  boolean isEmpty() {
    return length == 0;
  }

  String take() {
    String text = new String(bytes, 0, length, ISO_8859_1);
    length = 0;
    return text;
  }

  String takeTrimmed() {
    while (length > 0 && isBlank(bytes[length - 1])) {
      length--;
    }
    return take();
  }

  void resetCount() {
    counted = 0;
  }
}
