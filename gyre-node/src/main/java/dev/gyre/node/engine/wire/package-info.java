/** JavaScript values as bytes, in version 15 of V8's format for structured cloning. */
@NullMarked
package dev.gyre.node.engine.wire;

import org.jspecify.annotations.NullMarked;
