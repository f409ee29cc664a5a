/** What inspection, comparison and cloning need to know about JavaScript values. */
@NullMarked
package dev.gyre.node.reflect;

import org.jspecify.annotations.NullMarked;
