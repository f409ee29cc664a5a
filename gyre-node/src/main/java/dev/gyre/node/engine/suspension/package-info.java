/**
 * Mends the expressions that GraalJS gets wrong when an operand awaits or yields. It resumes one by
 * evaluating it again, and saves the earlier operands of only some kinds.
 */
@NullMarked
package dev.gyre.node.engine.suspension;

import org.jspecify.annotations.NullMarked;
