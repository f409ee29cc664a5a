/** TCP and the HTTP codec on Netty, driven from the loop's poll phase. */
@NullMarked
package dev.gyre.net;

import org.jspecify.annotations.NullMarked;
