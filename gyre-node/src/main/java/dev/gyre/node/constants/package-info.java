@Builtin(modules = {"constants"})
package dev.gyre.node.constants;

import dev.gyre.glue.Builtin;
