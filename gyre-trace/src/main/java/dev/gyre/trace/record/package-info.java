/** Records a run, from the loop's observer and the engine's probe. */
@NullMarked
package dev.gyre.trace.record;

import org.jspecify.annotations.NullMarked;
