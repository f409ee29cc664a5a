/** Standard input, read without holding up the loop or its pool. */
@NullMarked
package dev.gyre.node.stdin;

import org.jspecify.annotations.NullMarked;
