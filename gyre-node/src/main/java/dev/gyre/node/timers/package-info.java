/** The Java half of timers, immediates, ticks and microtasks. */
@Builtin(
    modules = {"timers", "timers/promises"},
    globals = {
      @Global(
          file = "timers",
          names =
              "setTimeout clearTimeout setInterval clearInterval setImmediate " + "clearImmediate",
          enumerable = true)
    })
@NullMarked
package dev.gyre.node.timers;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
import org.jspecify.annotations.NullMarked;
