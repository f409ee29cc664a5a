@Builtin(modules = {"path", "path/posix", "path/win32"})
@NullMarked
package dev.gyre.node.path;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
