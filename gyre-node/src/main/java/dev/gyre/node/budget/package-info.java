/** What a run may spend, and what stops it. Traces, searches and embedding all use this. */
@NullMarked
package dev.gyre.node.budget;

import org.jspecify.annotations.NullMarked;
