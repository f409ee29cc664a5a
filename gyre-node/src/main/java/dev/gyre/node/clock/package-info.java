@NullMarked
package dev.gyre.node.clock;

import org.jspecify.annotations.NullMarked;
