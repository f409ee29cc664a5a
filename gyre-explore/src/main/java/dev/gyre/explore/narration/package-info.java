/** Puts a replay's delays into words, in terms of the user's own lines. */
@NullMarked
package dev.gyre.explore.narration;

import org.jspecify.annotations.NullMarked;
