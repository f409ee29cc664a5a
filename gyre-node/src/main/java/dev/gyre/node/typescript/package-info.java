/** Runs TypeScript by putting spaces in the place of its types. */
@NullMarked
package dev.gyre.node.typescript;

import org.jspecify.annotations.NullMarked;
