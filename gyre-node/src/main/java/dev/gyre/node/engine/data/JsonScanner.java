package dev.gyre.node.engine.data;

import com.oracle.truffle.api.strings.TruffleString;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads the tokens of JSON, and says what is wrong with one as V8 does. */
final class JsonScanner {
  /** How many characters are quoted on each side of a stray one. */
  private static final int AROUND = 10;

  private static final int END = -1;

  /** So many digits are an exact double, and so is ten to that power. */
  private static final int EXACT_DIGITS = 15;

  static final class Malformed extends Exception {
    Malformed(String words) {
      super(words, null, false, false);
    }
  }

  private final String text;
  private int at;

  /** The digits of the number that is being read, without its point. */
  private long digits;

  JsonScanner(String text) {
    this.text = text;
  }

  /** Passes white space, and returns the character that follows. */
  int token() {
    int next = peek();
    while (next <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t')) {
      at++;
      next = peek();
    }
    return next;
  }

  boolean takes(char punctuation) {
    return token() == punctuation && passes(punctuation);
  }

  void expect(char punctuation, String otherwise) throws Malformed {
    if (!takes(punctuation)) {
      throw wrong(otherwise);
    }
  }

  void end() throws Malformed {
    if (token() != END) {
      throw new Malformed("Unexpected non-whitespace character after JSON" + position());
    }
  }

  /** Reads a key and its colon. */
  Shapes.Key key(Shapes shapes, String otherwise) throws Malformed {
    if (token() != '"') {
      throw wrong(otherwise);
    }
    int start = at + 1;
    String unescaped = passString();
    Shapes.Key key =
        unescaped == null ? shapes.keyAt(text, start, at - 1) : new Shapes.Key(unescaped);
    expect(':', "Expected ':' after property name");
    return key;
  }

  /** The result is a copy, so that a value which is kept does not keep the whole text. */
  TruffleString string() throws Malformed {
    int start = at + 1;
    String unescaped = passString();
    return Strings.fromJavaString(unescaped == null ? text.substring(start, at - 1) : unescaped);
  }

  /** Returns the string if it has an escape, and else null. */
  private @Nullable String passString() throws Malformed {
    StringBuilder unescaped = null;
    int start = ++at;
    for (int next = passPlain(); next != '"'; next = passPlain()) {
      if (next != '\\') {
        throw wrong(
            next == END ? "Unterminated string" : "Bad control character in string literal");
      }
      unescaped = unescaped == null ? new StringBuilder() : unescaped;
      unescaped.append(text, start, at++).append(escape());
      start = ++at;
    }
    at++;
    return unescaped == null ? null : unescaped.append(text, start, at - 1).toString();
  }

  private int passPlain() {
    for (int i = at; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '"' || next == '\\' || next < ' ') {
        at = i;
        return next;
      }
    }
    at = text.length();
    return END;
  }

  private char escape() throws Malformed {
    if (peek() == 'u') {
      for (int i = 0; i < 4; i++) {
        at++;
        if (!HexFormat.isHexDigit(peek())) {
          throw wrong("Bad Unicode escape");
        }
      }
      return (char) HexFormat.fromHexDigits(text, at - 3, at + 1);
    }
    int known = "\"\\/bfnrt".indexOf(peek());
    if (known < 0) {
      throw peek() == END || peek() > 0xff ? stray() : wrong("Bad escaped character");
    }
    return "\"\\/\b\f\n\r\t".charAt(known);
  }

  Object literal(String word, Object value) throws Malformed {
    for (int i = 0; i < word.length(); i++) {
      if (!passes(word.charAt(i))) {
        throw stray();
      }
    }
    return value;
  }

  Object number() throws Malformed {
    int start = at;
    boolean isNegative = passes('-');
    if (!isNegative && !isDigit()) {
      throw stray();
    }
    digits = 0;
    if (!passes('0')) {
      passDigits("No number after minus sign");
    } else if (isDigit()) {
      throw stray();
    }
    double divisor = passes('.') ? passDigits("Unterminated fractional number") : 1;
    boolean isExact = at - start <= EXACT_DIGITS;
    if (passes('e') || passes('E')) {
      at += peek() == '+' || peek() == '-' ? 1 : 0;
      passDigits("Exponent part is missing a number");
      isExact = false;
    }
    return JSRuntime.doubleToNarrowestNumber(
        isExact
            ? digits / (isNegative ? -divisor : divisor)
            : Double.parseDouble(text.substring(start, at)));
  }

  /** Returns ten to the power of how many there were. */
  private double passDigits(String otherwise) throws Malformed {
    if (!isDigit()) {
      throw wrong(otherwise);
    }
    double power = 1;
    for (; isDigit(); power *= 10) {
      digits = 10 * digits + text.charAt(at++) - '0';
    }
    return power;
  }

  private int peek() {
    return at < text.length() ? text.charAt(at) : END;
  }

  private boolean isDigit() {
    int next = peek();
    return next >= '0' && next <= '9';
  }

  private boolean passes(char character) {
    boolean found = peek() == character;
    at += found ? 1 : 0;
    return found;
  }

  private Malformed stray() {
    if (peek() == END) {
      return new Malformed("Unexpected end of JSON input");
    } else if (peek() == '"') {
      return wrong("Unexpected string");
    } else if (isDigit() || peek() == '-') {
      return wrong("Unexpected number");
    }
    boolean isLong = text.length() > 2 * AROUND;
    boolean cutsStart = isLong && at >= AROUND;
    boolean cutsEnd = isLong && at < text.length() - AROUND;
    return new Malformed(
        "Unexpected token '"
            + text.charAt(at)
            + (cutsStart ? "', ...\"" : "', \"")
            + text.substring(cutsStart ? at - AROUND : 0, cutsEnd ? at + AROUND : text.length())
            + (cutsEnd ? "\"..." : "\"")
            + " is not valid JSON");
  }

  private Malformed wrong(String what) {
    return new Malformed(what + " in JSON" + position());
  }

  private String position() {
    int line = 1;
    int lineStart = 0;
    for (int i = 0; i < at; i++) {
      if (text.charAt(i) == '\n' || (text.charAt(i) == '\r' && !text.startsWith("\n", i + 1))) {
        line++;
        lineStart = i + 1;
      }
    }
    return " at position " + at + " (line " + line + " column " + (at - lineStart + 1) + ")";
  }
}
