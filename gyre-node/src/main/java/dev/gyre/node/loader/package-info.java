/** The Java half of the module loader. */
@NullMarked
package dev.gyre.node.loader;

import org.jspecify.annotations.NullMarked;
