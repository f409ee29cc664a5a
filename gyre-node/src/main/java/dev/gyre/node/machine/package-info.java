/** A runtime's only way to the operating system. Start at {@link dev.gyre.node.machine.Machine}. */
@NullMarked
package dev.gyre.node.machine;

import org.jspecify.annotations.NullMarked;
