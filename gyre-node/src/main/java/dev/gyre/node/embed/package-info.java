/** Calls JavaScript from a Java program. Start at {@link dev.gyre.node.embed.Gyre}. */
@NullMarked
package dev.gyre.node.embed;

import org.jspecify.annotations.NullMarked;
