package dev.gyre.node.url;

import dev.gyre.node.buffer.Utf8;
import java.util.Arrays;
import java.util.HexFormat;

/** Percent-encoding. Each set has the controls and all beyond ASCII, and what it names. */
public enum Percent {
  CONTROLS(""),
  FRAGMENT(" \"<>`"),
  QUERY(" \"#<>"),
  SPECIAL_QUERY(" \"#<>'"),
  PATH(" \"#<>?^`{}"),
  USER(" \"#<>?^`{}/:;=@[\\]|"),
  FORM("\"#<>?^`{}/:;=@[\\]|$%&+,!'()~"),
  COMPONENT(" \"#<>?^`{}/:;=@[\\]|$%&+,"),

  /** For a file's name, in which no character has a meaning but the slash. */
  FILE_NAME(" \"#%<>?[\\]^`{|}~");

  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  @SuppressWarnings("ImmutableEnumChecker") // Only the constructor writes to it.
  private final boolean[] stays = new boolean[0x7f];

  Percent(String escaped) {
    for (char c = ' '; c < stays.length; c++) {
      stays[c] = escaped.indexOf(c) < 0;
    }
  }

  public String encode(String text) {
    int plain = 0;
    while (plain < text.length() && stays(text.charAt(plain))) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    StringBuilder encoded = new StringBuilder();
    for (byte unit : Utf8.encode(text)) {
      if (stays(unit & 0xff)) {
        encoded.append((char) unit);
      } else {
        HEX.toHexDigits(encoded.append('%'), unit);
      }
    }
    return encoded.toString();
  }

  private boolean stays(int c) {
    return c < stays.length && stays[c];
  }

  /** Bytes that are no UTF-8 become U+FFFD. */
  public static String decode(String text) {
    if (text.indexOf('%') < 0) {
      return text;
    }
    byte[] bytes = decodeBytes(text);
    return Utf8.decode(bytes, 0, bytes.length);
  }

  /** A percent sign that starts no escape stands for itself. */
  static byte[] decodeBytes(String text) {
    byte[] bytes = Utf8.encode(text);
    int length = 0;
    for (int at = 0; at < bytes.length; at++) {
      boolean isEscape =
          bytes[at] == '%'
              && at + 2 < bytes.length
              && HexFormat.isHexDigit(bytes[at + 1])
              && HexFormat.isHexDigit(bytes[at + 2]);
      bytes[length++] =
          isEscape
              ? (byte)
                  (HexFormat.fromHexDigit(bytes[++at]) << 4 | HexFormat.fromHexDigit(bytes[++at]))
              : bytes[at];
    }
    return Arrays.copyOf(bytes, length);
  }
}
