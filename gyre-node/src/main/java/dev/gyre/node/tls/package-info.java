/**
 * Node's {@code tls}. A {@code Session} turns bytes into bytes with the JDK's engine and does no
 * I/O, so {@code link.js} can put it on any handle or stream.
 */
@Builtin(modules = {"tls"})
@NullMarked
package dev.gyre.node.tls;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
