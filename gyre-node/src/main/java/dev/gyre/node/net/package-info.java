/** The Java half of the {@code net} module. */
@NullMarked
package dev.gyre.node.net;

import org.jspecify.annotations.NullMarked;
