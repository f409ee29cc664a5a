/** Events, abort signals, and what the web's other classes have in common. */
@Builtin(
    globals = {
      @Global(file = "dom-exception", names = "DOMException"),
      @Global(file = "abort", names = "AbortController AbortSignal"),
      @Global(file = "event", names = "Event CustomEvent"),
      @Global(file = "event-target", names = "EventTarget"),
      @Global(file = "navigator", names = "Navigator"),
      @Global(file = "navigator", names = "navigator", enumerable = true)
    })
@NullMarked
package dev.gyre.node.web;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
import org.jspecify.annotations.NullMarked;
