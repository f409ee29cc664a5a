/** The Java half of timers, immediates, ticks and microtasks. */
@NullMarked
package dev.gyre.node.timers;

import org.jspecify.annotations.NullMarked;
