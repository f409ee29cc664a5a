/** The Java half of the module loader. */
@Builtin(modules = {"module"})
@NullMarked
package dev.gyre.node.loader;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
