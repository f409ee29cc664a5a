/** The search itself: a world that leaves every choice open, and the walk over those choices. */
@NullMarked
package dev.gyre.loop.steering;

import org.jspecify.annotations.NullMarked;
