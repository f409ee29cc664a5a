/** What a program may reach. Every check is in Java, where no script can patch it. */
@NullMarked
package dev.gyre.node.permissions;

import org.jspecify.annotations.NullMarked;
