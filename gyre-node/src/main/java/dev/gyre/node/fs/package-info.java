/** Node's {@code fs}. Every call is made by {@code Calls}, on the machine's storage. */
@Builtin(modules = {"fs", "fs/promises"})
@NullMarked
package dev.gyre.node.fs;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
