/** The Java half of {@code process}: its surroundings, clock, output and end. */
@NullMarked
package dev.gyre.node.process;

import org.jspecify.annotations.NullMarked;
