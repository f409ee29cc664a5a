package dev.gyre.node.fetch;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.loop.steering.Referee;
import dev.gyre.node.kernel.Host;
import java.nio.ByteBuffer;

/** What undici's connections need: a parser, and a fact about their world. */
@Binding("fetch")
final class FetchBinding {
  /** Whether a search, or a replay of one, decides how long things take. */
  @Js final boolean isSteered;

  FetchBinding(Host host) {
    isSteered = host.machine().world() instanceof Referee;
  }

  @Js
  static ResponseScanner createScanner() {
    return new ResponseScanner();
  }

  @Js
  static @Ts("Scanned") Object scan(ResponseScanner scanner, ByteBuffer input, int start, int end) {
    return scanner.next(input.limit(end).position(start));
  }

  @Js
  static @Ts("Scanned") Object finish(ResponseScanner scanner) {
    return scanner.finish();
  }
}
