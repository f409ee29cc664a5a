package dev.gyre.node.fetch;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import java.nio.ByteBuffer;

/** The parser of undici's connections. */
@Binding("fetch")
final class FetchBinding {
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
