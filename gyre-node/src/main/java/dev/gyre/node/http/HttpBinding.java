package dev.gyre.node.http;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.loop.world.Clock;
import dev.gyre.net.http.HttpEvent;
import dev.gyre.net.http.HttpException;
import dev.gyre.net.http.HttpParser;
import dev.gyre.node.kernel.Host;
import java.nio.ByteBuffer;
import java.util.List;

/** The HTTP parser. Each result is one array, so a request with no body costs one call. */
@Binding("http")
final class HttpBinding {
  private final Clock clock;

  HttpBinding(Host host) {
    this.clock = host.loop().clock();
  }

  @Js final List<String> methods = HttpParser.METHODS;

  @Js
  static HttpParser createParser(HttpParser.Expecting expects, long maxHeadSize, boolean lenient) {
    return new HttpParser(expects, (int) Math.min(maxHeadSize, Integer.MAX_VALUE), lenient);
  }

  /** Milliseconds since the program began. Unlike the program's own readings, it moves no clock. */
  @Js
  double elapsed() {
    return clock.elapsed() / 1e6;
  }

  /** Whole seconds since 1970. */
  @Js
  long second() {
    return clock.origin().plusNanos(clock.elapsed()).getEpochSecond();
  }

  @Js
  static @Ts("Parsed") Object parse(HttpParser parser, ByteBuffer input, int offset) {
    input.position(Math.min(offset, input.limit()));
    try {
      HttpEvent event = parser.next(input);
      if (event instanceof HttpEvent.Head head) {
        return head(head, input.position());
      } else if (event instanceof HttpEvent.Body body) {
        return List.of("body", input.position(), body.length());
      } else if (event instanceof HttpEvent.End end) {
        return List.of("end", input.position(), end.trailers());
      }
      return List.of("more", input.position(), parser.isIdle());
    } catch (HttpException refused) {
      return error(refused, input.position());
    }
  }

  private static List<Object> head(HttpEvent.Head head, int position) {
    return List.of(
        "head",
        position,
        head.method().isEmpty() ? head.status() : head.method(),
        head.text(),
        head.majorVersion(),
        head.minorVersion(),
        head.headers(),
        head.keepAlive(),
        head.upgrade(),
        head.hasBody());
  }

  @Js
  static @Ts("Parsed") Object finish(HttpParser parser) {
    try {
      return parser.finish() ? List.of("end", 0, List.of()) : List.of("more", 0, true);
    } catch (HttpException refused) {
      return error(refused, 0);
    }
  }

  private static List<Object> error(HttpException refused, int position) {
    return List.of(
        "error", position, "HPE_" + refused.code(), String.valueOf(refused.getMessage()));
  }
}
