/** A disk that reads through to another, and keeps every change in memory. */
@NullMarked
package dev.gyre.explore.disk;

import org.jspecify.annotations.NullMarked;
