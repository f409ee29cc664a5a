package dev.gyre.trace.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The line that a terminal would be writing. It obeys what moves within a line, erases or colours,
 * and drops the other escape sequences, so none of a program's reaches the real terminal.
 */
final class Screen {
  /** Hears of a line's end. */
  interface Listener<E extends Exception> {
    void lineEnds() throws E;
  }

  private static final char ESCAPE = '\033';
  private static final int LONGEST_SEQUENCE = 4096;
  private static final int WIDEST_JUMP = 500;
  private static final int LONGEST_REPEAT = 100;

  /** A control sequence, a string such as a window's title, or a short escape. */
  private static final Pattern SEQUENCE =
      Pattern.compile(
          "\033(?:\\[([0-?]*)[ -/]*([@-~])|[\\]PX^_][^\007\033\n]*(?:\007|\033\\\\)|[ -/]+[0-~]|[0-OQ-WYZ\\\\`-~])");

  private final boolean colour;
  private final Map<Integer, String> attributes = new TreeMap<>();
  private final List<String> styles = new ArrayList<>();
  private int[] cells = new int[80];
  private int length;
  private int cursor;
  private String style = "";

  /** The start of a sequence whose end may come with the next write. */
  private String held = "";

  private boolean wasShown;
  private int changedFrom = Integer.MAX_VALUE;

  Screen(boolean colour) {
    this.colour = colour;
  }

  <E extends Exception> void write(String more, Listener<E> listener) throws E {
    String text = held + more;
    held = "";
    Matcher sequence = SEQUENCE.matcher(text);
    for (int at = 0; at < text.length(); ) {
      int character = text.codePointAt(at);
      if (character == ESCAPE) {
        int end = Math.min(text.length(), at + LONGEST_SEQUENCE);
        if (sequence.region(at, end).lookingAt()) {
          obey(sequence.group(1), sequence.group(2));
          at = sequence.end();
          continue;
        } else if (sequence.hitEnd() && end == text.length()) {
          held = text.substring(at);
          return;
        }
      }
      at += Character.charCount(character);
      switch (character) {
        case '\n' -> {
          changedFrom = wasShown ? changedFrom : 0;
          listener.lineEnds();
          length = 0;
          cursor = 0;
          wasShown = false;
        }
        case '\r' -> cursor = 0;
        case '\b' -> cursor = Math.max(0, cursor - 1);
        case '\007' -> {}
        default -> put(character);
      }
    }
  }

  private void put(int character) {
    if (cursor >= cells.length) {
      cells = Arrays.copyOf(cells, 2 * cursor);
    }
    changedFrom = Math.min(changedFrom, Math.min(cursor, length));
    for (; length <= cursor; length++) {
      set(length, ' ', "");
    }
    set(cursor++, character, style);
  }

  private void set(int at, int character, String with) {
    cells[at] = character;
    if (colour && at == styles.size()) {
      styles.add(with);
    } else if (colour) {
      styles.set(at, with);
    }
  }

  private void obey(String parameters, String command) {
    if (command == null || !parameters.matches("[0-9;]*")) {
      return;
    }
    int number = parameters.matches("[0-9]{1,9}") ? Integer.parseInt(parameters) : 0;
    int steps = Math.max(1, Math.min(number, WIDEST_JUMP));
    switch (command) {
      case "G" -> cursor = steps - 1;
      case "C" -> cursor = Math.min(cursor + steps, length + WIDEST_JUMP);
      case "D" -> cursor = Math.max(0, cursor - steps);
      case "K", "J" -> erase(number == 0 ? cursor : 0, number == 1 ? cursor + 1 : length);
      case "m" -> restyle(parameters.split(";", -1));
      default -> {}
    }
  }

  private void erase(int from, int to) {
    if (from < length) {
      changedFrom = Math.min(changedFrom, from);
      for (int at = from; at < Math.min(to, length); at++) {
        set(at, ' ', "");
      }
      length = to >= length ? from : length;
    }
  }

  /** Keeps one code for each attribute. Text that blinks or hides is shown plainly. */
  private void restyle(String[] codes) {
    for (int at = 0; at < codes.length; at++) {
      int code = codes[at].matches("[0-9]{1,3}") ? Integer.parseInt(codes[at]) : 0;
      String whole = Integer.toString(code);
      if ((code == 38 || code == 48) && at + 1 < codes.length) {
        int end = Math.min(codes.length, at + (codes[at + 1].equals("5") ? 3 : 5));
        whole = String.join(";", Arrays.asList(codes).subList(at, end));
        at = end - 1;
      }
      if (code == 0) {
        attributes.clear();
      } else if (code == 39 || code == 49) {
        attributes.remove(code - 9);
      } else if (code >= 22 && code <= 29) {
        attributes.remove(code == 22 ? 1 : code - 20);
      } else if (code < 10 && code != 5 && code != 6 && code != 8) {
        attributes.put(code == 2 ? 1 : code, whole);
      } else if ((code >= 30 && code <= 48) || (code >= 90 && code <= 107)) {
        attributes.put(code % 60 / 10 * 10, whole);
      }
    }
    style = String.join(";", attributes.values());
  }

  /** Returns whether the line differs from when it was last {@link #show shown}. */
  boolean hasNews() {
    return changedFrom != Integer.MAX_VALUE;
  }

  /**
   * Returns the line. Of a long one that was shown before, it gives only the end.
   *
   * @param paint takes a style, which may be empty, and a text
   */
  String show(BinaryOperator<String> paint) {
    int from = wasShown ? Math.max(0, Math.min(changedFrom, length - LONGEST_REPEAT)) : 0;
    StringBuilder line = new StringBuilder(from > 0 ? "..." : "");
    for (int end = from; from < length; from = end) {
      String own = colour ? styles.get(from) : "";
      while (end < length && (!colour || styles.get(end).equals(own))) {
        end++;
      }
      line.append(paint.apply(own, Table.printable(new String(cells, from, end - from))));
    }
    wasShown = true;
    changedFrom = Integer.MAX_VALUE;
    return line.toString();
  }
}
