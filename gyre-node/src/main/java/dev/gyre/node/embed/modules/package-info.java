/** Finds an embedded runtime's modules, in a folder or on the class path. */
@NullMarked
package dev.gyre.node.embed.modules;

import org.jspecify.annotations.NullMarked;
