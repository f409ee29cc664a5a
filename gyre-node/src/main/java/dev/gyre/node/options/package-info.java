/** Node's command line and its flags. */
@NullMarked
package dev.gyre.node.options;

import org.jspecify.annotations.NullMarked;
