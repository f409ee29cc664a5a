/** Finds every order that a Node program can take, on a disk that keeps nothing. */
@NullMarked
package dev.gyre.explore;

import org.jspecify.annotations.NullMarked;
