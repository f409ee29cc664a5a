/**
 * Gives the errors that GraalJS raises the words that V8 uses, since packages match on them.
 *
 * <p>A program can first get hold of such an error in three ways: a {@code catch} binds it, a
 * promise is rejected with it, or it reaches the loop. Each calls {@link
 * dev.gyre.node.engine.wording.Wording#mend}, so code that does not throw pays nothing. The stack
 * is formatted later, from the new message.
 */
@NullMarked
package dev.gyre.node.engine.wording;

import org.jspecify.annotations.NullMarked;
