@Builtin(modules = {"console"})
package dev.gyre.node.console;

import dev.gyre.glue.Builtin;
