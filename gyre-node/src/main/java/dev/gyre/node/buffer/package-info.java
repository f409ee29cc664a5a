/** Text codecs and the bulk operations behind Buffer. */
@Builtin(
    modules = {"buffer"},
    globals = {
      @Global(file = "buffer", names = "Blob File"),
      @Global(file = "buffer", names = "atob btoa", enumerable = true)
    })
@NullMarked
package dev.gyre.node.buffer;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
import org.jspecify.annotations.NullMarked;
