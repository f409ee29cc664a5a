/** A runtime in a child JVM, and the pipe to it. */
@NullMarked
package dev.gyre.node.embed.isolated;

import org.jspecify.annotations.NullMarked;
