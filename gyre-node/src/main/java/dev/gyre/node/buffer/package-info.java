/** Text codecs and the bulk operations behind Buffer. */
@NullMarked
package dev.gyre.node.buffer;

import org.jspecify.annotations.NullMarked;
