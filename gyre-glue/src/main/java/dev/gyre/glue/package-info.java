/** The annotations that declare a built-in, and the processor that reads them. */
@NullMarked
package dev.gyre.glue;

import org.jspecify.annotations.NullMarked;
