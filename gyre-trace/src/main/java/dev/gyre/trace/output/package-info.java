/** Writes a trace as a table, JSON Lines, a page or Perfetto's format. */
@NullMarked
package dev.gyre.trace.output;

import org.jspecify.annotations.NullMarked;
