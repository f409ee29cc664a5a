/** {@code fetch} and {@code WebSocket}: undici, on Gyre's sockets and with Gyre's HTTP parser. */
@Builtin(
    globals = {
      @Global(file = "messages", names = "FormData Headers Request Response"),
      @Global(file = "events", names = "CloseEvent"),
      @Global(file = "websocket", names = "WebSocket")
    })
@NullMarked
package dev.gyre.node.fetch;

import dev.gyre.glue.Builtin;
import dev.gyre.glue.Builtin.Global;
import org.jspecify.annotations.NullMarked;
