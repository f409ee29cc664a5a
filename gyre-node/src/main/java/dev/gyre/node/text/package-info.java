/** Decodes text in the encodings of the web. */
@NullMarked
package dev.gyre.node.text;

import org.jspecify.annotations.NullMarked;
