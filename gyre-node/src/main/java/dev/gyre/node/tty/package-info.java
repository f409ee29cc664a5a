@Builtin(modules = {"tty"})
package dev.gyre.node.tty;

import dev.gyre.glue.Builtin;
