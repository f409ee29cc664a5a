/** Deflate in its raw, zlib and gzip forms, a bounded step at a time. */
@NullMarked
package dev.gyre.node.zlib;

import org.jspecify.annotations.NullMarked;
