/** Digests, the keys derived from them, and random bytes. */
@Builtin(
    modules = {"crypto"},
    globals = {@Global(file = "web", names = "crypto", enumerable = true)})
@NullMarked
package dev.gyre.node.crypto;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
import org.jspecify.annotations.NullMarked;
