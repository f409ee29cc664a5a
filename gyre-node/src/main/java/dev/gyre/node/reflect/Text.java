package dev.gyre.node.reflect;

import dev.gyre.node.engine.realm.Unicode;
import java.text.Normalizer;

/** The questions that inspection asks of every string, answered without regular expressions. */
final class Text {
  private Text() {}

  /** Returns whether the text surely needs no escapes between single quotes. */
  static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isISOControl(c) || Character.isSurrogate(c) || c == '\'' || c == '\\') {
        return false;
      }
    }
    return true;
  }

  /** Returns whether a property's name is shown without quotes. */
  static boolean isPlainName(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
      if (!letter && (i == 0 || c < '0' || c > '9')) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  /** Returns how many columns of a terminal the text takes. */
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 0x7f) {
        String rest = Normalizer.normalize(text.substring(i), Normalizer.Form.NFC);
        return width + rest.codePoints().map(Unicode::columns).sum();
      }
      width += c < ' ' ? 0 : 1;
    }
    return width;
  }
}
