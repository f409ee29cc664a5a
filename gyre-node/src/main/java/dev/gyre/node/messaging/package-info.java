/** Schedules the delivery of messages between ports. */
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
