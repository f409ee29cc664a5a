/** GraalJS, behind a few plain types. No other package imports Truffle. */
@NullMarked
package dev.gyre.node.engine;

import org.jspecify.annotations.NullMarked;
