/** Stream sockets on an event loop. Start at {@link dev.gyre.net.Network}. */
@NullMarked
package dev.gyre.net;

import org.jspecify.annotations.NullMarked;
