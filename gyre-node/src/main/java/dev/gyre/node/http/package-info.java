/** The Java half of the {@code http} module. */
@NullMarked
package dev.gyre.node.http;

import org.jspecify.annotations.NullMarked;
