/** What a program is given to run with. */
@NullMarked
package dev.gyre.node.host;

import org.jspecify.annotations.NullMarked;
