/** The verdicts of a suite as text, JSON, JUnit's XML and a page. */
@NullMarked
package dev.gyre.explore.suite.report;

import org.jspecify.annotations.NullMarked;
