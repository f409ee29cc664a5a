/**
 * {@code WebAssembly}, on Chicory, which compiles a module to JVM bytecode. But for {@code
 * global.js}, the JavaScript here needs nothing of Node's, so that a {@code vm} context can load it
 * too.
 */
@Builtin(globals = @Builtin.Global(file = "global", names = "WebAssembly"))
@NullMarked
package dev.gyre.node.wasm;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
