/**
 * Quicker nodes for syntax that packages lean on and that GraalJS is slow at. Each handles the
 * common case itself, and leaves every other to the engine's own node.
 */
@NullMarked
package dev.gyre.node.engine.shortcuts;

import org.jspecify.annotations.NullMarked;
