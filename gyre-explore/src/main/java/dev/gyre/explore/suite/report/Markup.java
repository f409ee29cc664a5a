package dev.gyre.explore.suite.report;

import dev.gyre.trace.output.Table;
import java.util.stream.Collectors;

/** Text for XML and HTML. */
final class Markup {
  private Markup() {}

  /**
   * The result is safe in an element or a quoted attribute, and has no character that XML forbids.
   */
  static String escape(String text) {
    return text.lines()
        .map(Table::printable)
        .map(line -> line.replaceAll("[\\p{Cs}\\uFFFE\\uFFFF]", "\uFFFD"))
        .map(
            line ->
                line.replace("&", "&amp;")
                    .replace("<", "&lt;")
                    .replace(">", "&gt;")
                    .replace("\"", "&quot;"))
        .collect(Collectors.joining("&#10;"));
  }
}
