/** The Java half of the {@code http} module. */
@Builtin(modules = {"http"})
@NullMarked
package dev.gyre.node.http;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
