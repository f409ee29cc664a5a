package dev.gyre.node.engine.wording;

import java.util.ArrayDeque;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads malformed JSON again, to say what is wrong with it as V8 does. */
final class JsonText {
  private static final Set<String> STRINGIFIED =
      Set.of("undefined", "NaN", "Infinity", "[object Object]");

  /** How many characters are quoted on each side of a stray one. */
  private static final int AROUND = 10;

  private static final int END = -1;

  private static final class Malformed extends Exception {
    Malformed(String words) {
      super(words, null, false, false);
    }
  }

  private final String text;

  /** The closing bracket of each array and object that is open, innermost first. */
  private final ArrayDeque<Character> open = new ArrayDeque<>();

  private int at;

  private JsonText(String text) {
    this.text = text;
  }

  /** Returns null if there is nothing wrong. */
  static @Nullable String faultOf(String text) {
    if (STRINGIFIED.contains(text)) {
      return '"' + text + "\" is not valid JSON";
    }
    try {
      new JsonText(text).read();
      return null;
    } catch (Malformed malformed) {
      return malformed.getMessage();
    }
  }

  private void read() throws Malformed {
    do {
      if (!opensMore()) {
        afterValue();
      }
    } while (!open.isEmpty());
    if (token() != END) {
      throw new Malformed("Unexpected non-whitespace character after JSON" + position());
    }
  }

  /** Reads a whole value, or else up to the first member of one, and returns which. */
  private boolean opensMore() throws Malformed {
    int first = token();
    switch (first) {
      case '[', '{' -> {
        char closer = first == '[' ? ']' : '}';
        at++;
        if (!takes(closer)) {
          open.push(closer);
          key("Expected property name or '}'");
          return true;
        }
      }
      case '"' -> string();
      case 't' -> literal("true");
      case 'f' -> literal("false");
      case 'n' -> literal("null");
      default -> number();
    }
    return false;
  }

  private void afterValue() throws Malformed {
    while (!open.isEmpty()) {
      if (takes(',')) {
        key("Expected double-quoted property name");
        return;
      }
      char closer = open.pop();
      if (!takes(closer)) {
        throw wrong(
            "Expected ',' or '"
                + closer
                + (closer == ']' ? "' after array element" : "' after property value"));
      }
    }
  }

  private void key(String otherwise) throws Malformed {
    if (open.element() == ']') {
      return;
    }
    if (token() != '"') {
      throw wrong(otherwise);
    }
    string();
    if (!takes(':')) {
      throw wrong("Expected ':' after property name");
    }
  }

  private void string() throws Malformed {
    for (at++; peek() != '"'; at++) {
      if (peek() == END) {
        throw wrong("Unterminated string");
      } else if (peek() < ' ') {
        throw wrong("Bad control character in string literal");
      } else if (peek() == '\\') {
        at++;
        escape();
      }
    }
    at++;
  }

  private void escape() throws Malformed {
    if (peek() == 'u') {
      for (int i = 0; i < 4; i++) {
        at++;
        if (!isOneOf("0123456789abcdefABCDEF")) {
          throw wrong("Bad Unicode escape");
        }
      }
    } else if (!isOneOf("\"\\/bfnrt")) {
      throw peek() == END || peek() > 0xff ? stray() : wrong("Bad escaped character");
    }
  }

  private void literal(String word) throws Malformed {
    for (int i = 0; i < word.length(); i++, at++) {
      if (peek() != word.charAt(i)) {
        throw stray();
      }
    }
  }

  private void number() throws Malformed {
    if (!passes("-") && !isDigit()) {
      throw stray();
    }
    if (!passes("0")) {
      digits("No number after minus sign");
    } else if (isDigit()) {
      throw stray();
    }
    if (passes(".")) {
      digits("Unterminated fractional number");
    }
    if (passes("eE")) {
      at += isOneOf("+-") ? 1 : 0;
      digits("Exponent part is missing a number");
    }
  }

  private void digits(String otherwise) throws Malformed {
    if (!isDigit()) {
      throw wrong(otherwise);
    }
    while (isDigit()) {
      at++;
    }
  }

  private int peek() {
    return at < text.length() ? text.charAt(at) : END;
  }

  private boolean isOneOf(String characters) {
    return peek() != END && characters.indexOf(peek()) >= 0;
  }

  private boolean isDigit() {
    return isOneOf("0123456789");
  }

  private boolean passes(String characters) {
    boolean found = isOneOf(characters);
    at += found ? 1 : 0;
    return found;
  }

  private int token() {
    while (isOneOf(" \t\r\n")) {
      at++;
    }
    return peek();
  }

  private boolean takes(char punctuation) {
    return token() == punctuation && passes(String.valueOf(punctuation));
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
