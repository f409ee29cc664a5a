/** {@code using} declarations and their classes, which Node 24 has and GraalJS lacks. */
@Builtin(
    globals =
        @Global(file = "stacks", names = "AsyncDisposableStack DisposableStack SuppressedError"))
package dev.gyre.node.disposal;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
