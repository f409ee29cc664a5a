/** What lies outside the loop: time, waiting and blocking work, real or virtual. */
@NullMarked
package dev.gyre.loop.world;

import org.jspecify.annotations.NullMarked;
