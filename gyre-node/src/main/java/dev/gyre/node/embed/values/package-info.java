/**
 * Turns Java values into the few forms that cross to a runtime, and fits what comes back to a type.
 */
@NullMarked
package dev.gyre.node.embed.values;

import org.jspecify.annotations.NullMarked;
