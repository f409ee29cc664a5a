/** Works out a run's summary from its events, as they come. */
@NullMarked
package dev.gyre.trace.summary;

import org.jspecify.annotations.NullMarked;
