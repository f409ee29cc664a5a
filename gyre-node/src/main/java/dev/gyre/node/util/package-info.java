@Builtin(modules = {"util", "util/types"})
package dev.gyre.node.util;

import dev.gyre.glue.Builtin;
