@Builtin(modules = {"readline", "readline/promises"})
package dev.gyre.node.readline;

import dev.gyre.glue.Builtin;
