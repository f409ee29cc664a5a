/** Records a run, and shows it in a terminal, a page or Perfetto. */
@NullMarked
package dev.gyre.trace;

import org.jspecify.annotations.NullMarked;
