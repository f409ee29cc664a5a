/** The Node.js event loop for Java callbacks. Start at {@link dev.gyre.loop.EventLoop}. */
@NullMarked
package dev.gyre.loop;

import org.jspecify.annotations.NullMarked;
