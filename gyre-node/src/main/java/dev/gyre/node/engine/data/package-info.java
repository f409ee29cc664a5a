/** Walks plain data by the shapes of its objects, where the engine would look up each key anew. */
@NullMarked
package dev.gyre.node.engine.data;

import org.jspecify.annotations.NullMarked;
