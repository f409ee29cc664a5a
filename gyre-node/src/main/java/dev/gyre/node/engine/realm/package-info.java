/** GraalJS, behind a few plain types. */
@NullMarked
package dev.gyre.node.engine.realm;

import org.jspecify.annotations.NullMarked;
