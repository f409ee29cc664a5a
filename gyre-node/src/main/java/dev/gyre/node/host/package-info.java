/** What the Java halves of the built-in modules share, and how they are loaded. */
@NullMarked
package dev.gyre.node.host;

import org.jspecify.annotations.NullMarked;
