/** An exploration as text, JSON or a page. */
@NullMarked
package dev.gyre.explore.report;

import org.jspecify.annotations.NullMarked;
