/** {@code node:v8}: values as bytes that Node can read, and figures of the heap. */
@Builtin(modules = "v8")
@NullMarked
package dev.gyre.node.v8;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
