/** Deflate in its raw, zlib and gzip forms, Brotli and zstd, a bounded step at a time. */
@Builtin(modules = {"zlib"})
@NullMarked
package dev.gyre.node.zlib;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
