/** Measures what one agent holds of the heap that all share. */
@NullMarked
package dev.gyre.node.engine.heap;

import org.jspecify.annotations.NullMarked;
