/** {@code node:worker_threads}. */
@Builtin(modules = "worker_threads")
@NullMarked
package dev.gyre.node.workers;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
