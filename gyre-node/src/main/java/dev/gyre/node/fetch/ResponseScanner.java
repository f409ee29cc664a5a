package dev.gyre.node.fetch;

import dev.gyre.net.http.HttpEvent;
import dev.gyre.net.http.HttpException;
import dev.gyre.net.http.HttpParser;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Parses one response, and says where its reason phrase, names and values lie in the input, since
 * undici takes them as slices. The parser judges the bytes, so finding them needs no checks.
 */
final class ResponseScanner {
  private enum Part {
    REASON,
    NAME,
    VALUE,
    VERSION,
    STATUS,
    BEFORE_NAME,
    BEFORE_VALUE,
    CHUNK_END,
    CHUNK_SIZE
  }

  /** undici holds the fields to its own limit. This one is for a status line that never ends. */
  private static final int MAX_HEAD_SIZE = 1 << 24;

  private final HttpParser parser =
      new HttpParser(HttpParser.Expecting.RESPONSES, MAX_HEAD_SIZE, false);
  private Part part = Part.VERSION;

  /** Consumes input up to the end of the next event. */
  List<Object> next(ByteBuffer input) {
    int start = input.position();
    try {
      HttpEvent event = parser.next(input);
      int end = input.position();
      if (event instanceof HttpEvent.Body body) {
        part = Part.CHUNK_END;
        return List.of("body", end, List.of(), body.length());
      }
      List<Object> spans = spans(input, start, end);
      if (event instanceof HttpEvent.Head head) {
        part = Part.CHUNK_SIZE;
        return List.of(
            "head", end, spans, head.status(), head.upgrade(), head.keepAlive(), head.hasBody());
      }
      return List.of(event == null ? "more" : "end", end, spans);
    } catch (HttpException refused) {
      return error(refused, input.position());
    }
  }

  /** Returns a part, a start and a length for each piece. One that the input cuts is continued. */
  private List<Object> spans(ByteBuffer input, int start, int end) {
    List<Object> spans = new ArrayList<>();
    int from = start;
    for (int at = start; at < end; at++) {
      Part next = after(input.get(at));
      if (next == part) {
        continue;
      } else if (isWanted(part)) {
        spans.addAll(List.of(part.name(), from, at - from));
      } else if (part == Part.BEFORE_VALUE && next == Part.BEFORE_NAME) {
        spans.addAll(List.of(Part.VALUE.name(), at, 0));
      }
      from = next == Part.REASON ? at + 1 : at;
      part = next;
    }
    if (isWanted(part) && from < end) {
      spans.addAll(List.of(part.name(), from, end - from));
    }
    return spans;
  }

  private static boolean isWanted(Part part) {
    return part == Part.REASON || part == Part.NAME || part == Part.VALUE;
  }

  private Part after(byte c) {
    boolean endsLine = c == '\r' || c == '\n';
    return switch (part) {
      case VERSION -> c == ' ' ? Part.STATUS : part;
      case STATUS -> endsLine ? Part.BEFORE_NAME : c == ' ' ? Part.REASON : part;
      case REASON, VALUE -> endsLine ? Part.BEFORE_NAME : part;
      case BEFORE_NAME -> endsLine ? part : Part.NAME;
      case NAME -> c == ':' ? Part.BEFORE_VALUE : part;
      case BEFORE_VALUE ->
          endsLine ? Part.BEFORE_NAME : (c == ' ' || c == '\t') ? part : Part.VALUE;
      case CHUNK_END -> c == '\n' ? Part.CHUNK_SIZE : part;
      // Only the last chunk's line is followed by anything but its data.
      case CHUNK_SIZE -> c == '\n' ? Part.BEFORE_NAME : part;
    };
  }

  /** Tells it that no more input will come. */
  List<Object> finish() {
    try {
      return List.of(parser.finish() ? "end" : "more", 0, List.of());
    } catch (HttpException refused) {
      return error(refused, 0);
    }
  }

  private static List<Object> error(HttpException refused, int position) {
    String reason = String.valueOf(refused.getMessage());
    return List.of("error", position, List.of(), refused.code().name(), reason);
  }
}
