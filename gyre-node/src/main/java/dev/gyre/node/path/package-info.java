@Builtin(modules = {"path", "path/posix", "path/win32"})
package dev.gyre.node.path;

import dev.gyre.glue.Builtin;
