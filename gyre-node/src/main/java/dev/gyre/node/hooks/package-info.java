@Builtin(modules = {"async_hooks"})
@NullMarked
package dev.gyre.node.hooks;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
