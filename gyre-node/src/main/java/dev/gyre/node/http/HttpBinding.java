package dev.gyre.node.http;

import dev.gyre.loop.world.Clock;
import dev.gyre.net.http.HttpEvent;
import dev.gyre.net.http.HttpException;
import dev.gyre.net.http.HttpParser;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.nio.ByteBuffer;
import java.util.List;

/** The HTTP parser. Each result is one array, so a request with no body costs one call. */
public final class HttpBinding implements OldBinding {
  private final Clock clock;

  public HttpBinding(Host host) {
    this.clock = host.loop().clock();
  }

  @Override
  public void export(Exports exports) {
    exports.value("methods", HttpParser.METHODS);
    exports.function(
        "createParser",
        args ->
            new HttpParser(
                HttpParser.Expecting.valueOf(args.string(0)), (int) args.number(1), args.bool(2)));
    exports.function("parse", HttpBinding::parse);
    exports.function("finish", args -> finish(args.token(0, HttpParser.class)));
    // Unlike the program's own readings, these must not move a virtual clock.
    exports.function("elapsed", args -> clock.elapsed() / 1e6);
    exports.function("second", args -> clock.origin().plusNanos(clock.elapsed()).getEpochSecond());
  }

  private static List<Object> parse(Arguments args) {
    HttpParser parser = args.token(0, HttpParser.class);
    ByteBuffer input = args.bytes(1);
    input.position(Math.min(args.int32(2), input.limit()));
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

  private static List<Object> finish(HttpParser parser) {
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
