/** Rethrowing. */
@NullMarked
package dev.gyre.loop.failure;

import org.jspecify.annotations.NullMarked;
