/** Lets Chrome DevTools attach to an engine. */
@NullMarked
package dev.gyre.node.engine.inspector;

import org.jspecify.annotations.NullMarked;
