@Builtin(modules = {"dns", "dns/promises"})
package dev.gyre.node.dns;

import dev.gyre.glue.Builtin;
