/**
 * A program's standard streams, pipes and terminals, each as a {@link dev.gyre.net.Connection}.
 * Start at {@link dev.gyre.node.machine.stream.Streams}.
 */
@NullMarked
package dev.gyre.node.machine.stream;

import org.jspecify.annotations.NullMarked;
