package dev.gyre.trace.output;

import dev.gyre.trace.Event;
import dev.gyre.trace.Summary;
import dev.gyre.trace.Trace;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes the {@link Summary} of a trace for a terminal. */
public final class SummaryText {
  private static final int MOST_LOOPS = 4;
  private static final int ROWS_OF_A_LOOP = 3;
  private static final Set<String> OF_A_LOOP = Set.of("longest", "alive", "promises");

  private SummaryText() {}

  public static void write(Trace trace, Writer out, boolean colour) throws IOException {
    if (trace.dropped() > 0) {
      String count = String.format(Locale.ROOT, "%,d", trace.dropped());
      out.append("This leaves out the first " + count + " callbacks of the run.\n\n");
    }
    for (Summary.Section section : trace.summary().sections()) {
      section(section.title(), section.note(), section.rows(), out, colour);
    }
    List<Trace.Loop> loops = trace.loops();
    for (Trace.Loop loop : loops.subList(0, Math.min(MOST_LOOPS, loops.size()))) {
      for (Summary.Section section : loop.trace().summary().sections()) {
        List<Summary.Row> rows = section.rows();
        if (OF_A_LOOP.contains(section.key()) && !rows.isEmpty()) {
          List<Summary.Row> first = rows.subList(0, Math.min(ROWS_OF_A_LOOP, rows.size()));
          section(loop.name() + ": " + section.title(), "", first, out, colour);
        }
      }
    }
    if (loops.size() > MOST_LOOPS) {
      out.append("Further loops that are not shown: " + (loops.size() - MOST_LOOPS) + ".\n\n");
    }
    for (Event event : trace.events()) {
      if (event instanceof Event.Stopped stopped) {
        out.append(Table.explain(stopped)).append('\n');
      }
    }
    out.append(Table.ending(trace)).append('\n').flush();
  }

  private static void section(
      String title, String note, List<Summary.Row> rows, Writer out, boolean colour)
      throws IOException {
    String heading = Table.printable(title);
    out.append(colour ? "\033[1m" + heading + "\033[0m" : heading).append('\n');
    int width = rows.stream().mapToInt(row -> row.figure().length()).max().orElse(0);
    for (Summary.Row row : rows) {
      String figure = " ".repeat(width - row.figure().length()) + row.figure();
      out.append("  ").append(Table.printable(figure + "  " + row.text())).append('\n');
    }
    out.append(note.isEmpty() ? "\n" : "  " + Table.printable(note) + "\n\n");
  }
}
