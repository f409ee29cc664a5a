/** The Java half of {@code process}: its surroundings, clock, output and end. */
@Builtin(modules = {"process"})
@NullMarked
package dev.gyre.node.process;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
