/** Finds where outcomes differ, and puts a search into words. */
@NullMarked
package dev.gyre.explore.compare;

import org.jspecify.annotations.NullMarked;
