/** The JavaScript engine. Only the packages under this one import Truffle. */
@NullMarked
package dev.gyre.node.engine;

import org.jspecify.annotations.NullMarked;
