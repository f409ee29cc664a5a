/** Other processes that a program starts. */
@NullMarked
package dev.gyre.node.machine.child;

import org.jspecify.annotations.NullMarked;
