/** Starts a runtime, and holds what the Java halves of its built-ins share. */
@NullMarked
package dev.gyre.node.kernel;

import org.jspecify.annotations.NullMarked;
