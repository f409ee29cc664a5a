/** Runs JUnit 5 tests in virtual time, or under every schedule. */
@NullMarked
package dev.gyre.junit;

import org.jspecify.annotations.NullMarked;
