@Builtin(modules = {"https"})
package dev.gyre.node.https;

import dev.gyre.glue.Builtin;
