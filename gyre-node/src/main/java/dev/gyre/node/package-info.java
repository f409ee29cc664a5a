/** Runs a Node program on an event loop. Start at {@link dev.gyre.node.NodeProcess}. */
@NullMarked
package dev.gyre.node;

import org.jspecify.annotations.NullMarked;
