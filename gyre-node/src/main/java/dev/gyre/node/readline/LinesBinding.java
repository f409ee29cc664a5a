package dev.gyre.node.readline;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import java.util.ArrayList;
import java.util.List;

/** Finds the ends of lines, where a regular expression would be slow to start. */
@Binding("readline")
final class LinesBinding {
  /** The last part is what follows the last end, and may be empty. */
  @Js
  static List<String> splitLines(String text) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next == '\n' || next == '\r' || next == '\u2028' || next == '\u2029') {
        lines.add(text.substring(start, at));
        at += text.startsWith("\r\n", at) ? 1 : 0;
        start = at + 1;
      }
    }
    lines.add(text.substring(start));
    return lines;
  }
}
