@Builtin(modules = {"assert", "assert/strict"})
package dev.gyre.node.assertions;

import dev.gyre.glue.Builtin;
