@Builtin(modules = {"readline", "readline/promises"})
@NullMarked
package dev.gyre.node.readline;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
