package dev.gyre.node.readline;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the ends of lines, where a regular expression would be slow to start. */
@Binding("readline")
final class LinesBinding {
  private static final String ENDS = "\n\r\u2028\u2029";

  /** The last part is what follows the last end, and may be empty. */
  @Js
  static List<String> splitLines(String text) {
    List<String> lines = new ArrayList<>();
    int[] next = new int[ENDS.length()];
    Arrays.fill(next, -1);
    int start = 0;
    for (int end; (end = nextEnd(text, start, next)) < text.length(); ) {
      lines.add(text.substring(start, end));
      start = end + (text.startsWith("\r\n", end) ? 2 : 1);
    }
    lines.add(text.substring(start));
    return lines;
  }

  /** The JDK finds one character far sooner than a loop does. {@code next} has each one's place. */
  private static int nextEnd(String text, int from, int[] next) {
    int first = text.length();
    for (int i = 0; i < next.length; i++) {
      if (next[i] < from) {
        int found = text.indexOf(ENDS.charAt(i), from);
        next[i] = found < 0 ? text.length() : found;
      }
      first = Math.min(first, next[i]);
    }
    return first;
  }
}
