package dev.gyre.node.buffer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.node.budget.Pace;
import java.nio.ByteBuffer;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The rules of {@code btoa} and {@code atob}, which unlike a Buffer refuse malformed input. */
final class WebBase64 {
  private WebBase64() {}

  /** Returns null if a character is more than a byte. */
  static @Nullable String encode(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return null;
      }
    }
    return BufferBinding.decode(Encoding.BASE64, ByteBuffer.wrap(text.getBytes(ISO_8859_1)));
  }

  /** Returns null if the text is malformed. */
  static @Nullable String decode(String text) {
    Pace.claim(2L * text.length());
    try {
      return new String(Base64.getDecoder().decode(withoutSpaces(text)), ISO_8859_1);
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }

  /** Returns whether all is well but that the last digit makes no byte. */
  static boolean endsInLoneDigit(String text) {
    String digits = withoutSpaces(text).replaceFirst("==?\\z", "");
    return digits.length() % 4 == 1 && digits.matches("[A-Za-z0-9+/]*");
  }

  private static String withoutSpaces(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) <= ' ') {
        return text.replaceAll("[\\t\\n\\f\\r ]", "");
      }
    }
    return text;
  }
}
