/** Scripts and contexts. A context is one more realm of the program's agent. */
@Builtin(modules = "vm")
@NullMarked
package dev.gyre.node.vm;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
