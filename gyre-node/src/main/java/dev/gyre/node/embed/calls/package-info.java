/**
 * What passes between a host and its runtimes, wherever those run, and the pool that shares calls
 * out.
 */
@NullMarked
package dev.gyre.node.embed.calls;

import org.jspecify.annotations.NullMarked;
