/**
 * Finds every order that a program on the loop can take. Start at {@link
 * dev.gyre.loop.search.Orders}.
 */
@NullMarked
package dev.gyre.loop.search;

import org.jspecify.annotations.NullMarked;
