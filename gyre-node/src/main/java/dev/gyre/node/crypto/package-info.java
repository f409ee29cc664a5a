/** Digests, the keys derived from them, and random bytes. */
@NullMarked
package dev.gyre.node.crypto;

import org.jspecify.annotations.NullMarked;
