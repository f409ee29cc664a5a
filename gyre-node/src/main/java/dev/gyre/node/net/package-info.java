/** The Java half of the {@code net} module. */
@Builtin(modules = {"net"})
@NullMarked
package dev.gyre.node.net;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
