/** How threads wait for each other. */
@NullMarked
package dev.gyre.loop.waiting;

import org.jspecify.annotations.NullMarked;
