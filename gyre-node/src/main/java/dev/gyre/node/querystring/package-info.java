/** Query strings, by the rules that Node had before the URL Standard. */
@Builtin(modules = {"querystring"})
@NullMarked
package dev.gyre.node.querystring;

import dev.gyre.glue.Builtin;
import org.jspecify.annotations.NullMarked;
