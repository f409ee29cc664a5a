/**
 * Searches each test of a project's suite.
 *
 * <p>A {@link dev.gyre.explore.suite.Stage} is a runtime that keeps a runner loaded, and plays one
 * test file in pass after pass. Each file is first played whole, with no delay ({@code Baseline}).
 * Then each test has a search of its own ({@code TestSearch}), and what that finds counts only once
 * its token has given it again in a fresh runtime, after the file's earlier tests.
 */
@NullMarked
package dev.gyre.explore.suite;

import org.jspecify.annotations.NullMarked;
