/** Node's {@code child_process}, and the channel of a program that was forked. */
@Builtin(modules = {"child_process"})
@NullMarked
package dev.gyre.node.child;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
