@Builtin(modules = {"diagnostics_channel"})
package dev.gyre.node.diagnostics;

import dev.gyre.glue.Builtin;
