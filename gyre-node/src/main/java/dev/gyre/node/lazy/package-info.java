/** Lets a built-in module put off making its members. */
@NullMarked
package dev.gyre.node.lazy;

import org.jspecify.annotations.NullMarked;
