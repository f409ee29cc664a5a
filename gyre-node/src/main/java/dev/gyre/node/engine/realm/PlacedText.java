package dev.gyre.node.engine.realm;

import com.oracle.truffle.api.source.Source;
import org.jspecify.annotations.Nullable;

/**
 * The text of a source that has more to its origin than a name. A source has no other place for it.
 *
 * @param headLines how many lines were put before the program's text
 */
record PlacedText(String text, Origin origin, int headLines) implements CharSequence {
  static @Nullable PlacedText of(Source source) {
    return source.hasCharacters() && source.getCharacters() instanceof PlacedText placed
        ? placed
        : null;
  }

  int line(int inText) {
    return inText - headLines + origin.lineOffset();
  }

  int column(int lineInText, int inText) {
    return lineInText - headLines == 1 ? inText + origin.columnOffset() : inText;
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public char charAt(int index) {
    return text.charAt(index);
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
