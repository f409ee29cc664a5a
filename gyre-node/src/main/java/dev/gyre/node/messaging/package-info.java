/** Structured cloning, and the ports that carry its results within a thread or between two. */
@Builtin(
    globals = {
      @Global(file = "ports", names = "MessageChannel MessagePort"),
      @Global(file = "message-event", names = "MessageEvent"),
      @Global(file = "broadcast", names = "BroadcastChannel"),
      @Global(file = "clone", names = "structuredClone", enumerable = true)
    })
@NullMarked
package dev.gyre.node.messaging;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
import org.jspecify.annotations.NullMarked;
