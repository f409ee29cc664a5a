package dev.gyre.trace.output;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Locale;

/**
 * Writes the lines of a table. Those of a runaway program lose their middle, which only repeats.
 */
final class Lines {
  private static final int HEAD = 200;
  private static final int TAIL = 20;

  private final Writer out;
  private final boolean shorten;
  private final ArrayDeque<String> tail = new ArrayDeque<>();
  private long count;

  Lines(Writer out, boolean shorten) {
    this.out = out;
    this.shorten = shorten;
  }

  void add(String line) throws IOException {
    if (++count <= HEAD || !shorten) {
      out.append(line).append('\n');
      return;
    }
    tail.add(line);
    if (tail.size() > TAIL) {
      tail.remove();
    }
  }

  void end() throws IOException {
    long left = count - HEAD - TAIL;
    if (shorten && left > 0) {
      out.append(String.format(Locale.ROOT, "... %,d lines left out; --json has them all\n", left));
    }
    for (String line : tail) {
      out.append(line).append('\n');
    }
    out.flush();
  }
}
