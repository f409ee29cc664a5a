/** Files on the loop's worker pool. */
@NullMarked
package dev.gyre.loop.fs;

import org.jspecify.annotations.NullMarked;
