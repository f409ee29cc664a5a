@Builtin(modules = {"os"})
package dev.gyre.node.os;

import dev.gyre.glue.Builtin;
