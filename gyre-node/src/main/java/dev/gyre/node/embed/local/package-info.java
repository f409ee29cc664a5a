/** A runtime in this JVM, which is the host's or a child's. */
@NullMarked
package dev.gyre.node.embed.local;

import org.jspecify.annotations.NullMarked;
