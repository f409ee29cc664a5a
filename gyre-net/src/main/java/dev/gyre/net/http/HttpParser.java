package dev.gyre.net.http;

import static dev.gyre.net.http.HttpException.Code.CLOSED_CONNECTION;
import static dev.gyre.net.http.HttpException.Code.INVALID_EOF_STATE;
import static dev.gyre.net.http.HttpException.Code.INVALID_TRANSFER_ENCODING;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses the HTTP/1 messages that one side of a connection sends, however the bytes are split. It
 * accepts and refuses what Node does, and holds no more than one head in memory.
 */
public final class HttpParser {
  /** What the messages are. */
  public enum Expecting {
    REQUESTS,
    RESPONSES,
    /** Responses to {@code HEAD}, which have no body whatever their headers say. */
    BODILESS_RESPONSES
  }

  private enum State {
    IDLE,
    START_LINE,
    HEADERS,
    BODY,
    BODY_UNTIL_END,
    UNFRAMED_REQUEST,
    CHUNK_LINE,
    CHUNK,
    TRAILERS
  }

  /** The request methods, in alphabetical order. None begins with another. */
  public static final List<String> METHODS =
      List.of(
          """
          ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY \
          MKCALENDAR MKCOL MOVE NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY \
          REBIND REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK UNLOCK UNSUBSCRIBE"""
              .split(" ", -1));

  private static final HttpEvent.End END = new HttpEvent.End(List.of());

  private final Expecting expecting;
  private final boolean request;
  private final boolean lenient;
  private final Text collected;
  private State state = State.IDLE;
  private StartLine startLine;
  private Framing framing;
  private Fields fields;
  private ChunkLine chunkLine;
  private @Nullable HttpException failure;
  private long remaining;
  private int previous;
  private boolean keepAlive = true;

  /**
   * Makes a parser for one connection.
   *
   * @param maxHeadSize the size at which the target, names and values of a head are too many bytes
   * @param lenient whether to take the ambiguous input that Node's insecure parser takes
   */
  public HttpParser(Expecting expecting, int maxHeadSize, boolean lenient) {
    this.expecting = expecting;
    this.request = expecting == Expecting.REQUESTS;
    this.lenient = lenient;
    this.collected = new Text(maxHeadSize);
    this.startLine = new StartLine(request, lenient, collected);
    this.framing = new Framing(request, lenient);
    this.fields = new Fields(lenient, collected, framing);
    this.chunkLine = new ChunkLine(lenient, true);
  }

  /**
   * Consumes input up to the end of the next event. Call it until it returns null.
   *
   * @return null when the input is used up
   * @throws HttpException with the input's position at the byte at fault, and again on every call
   */
  public @Nullable HttpEvent next(ByteBuffer input) throws HttpException {
    if (failure != null) {
      throw failure;
    }
    try {
      return parse(input);
    } catch (HttpException refused) {
      failure = refused;
      throw refused;
    }
  }

  /**
   * Tells the parser that no more input will come.
   *
   * @return whether that is the end of a body
   * @throws HttpException if it cuts a message short
   */
  public boolean finish() throws HttpException {
    boolean endsBody = state == State.BODY_UNTIL_END;
    INVALID_EOF_STATE.unless(endsBody || isIdle() || failure != null, "Invalid EOF state");
    state = State.IDLE;
    return endsBody;
  }

  /** Returns whether it is between messages. */
  public boolean isIdle() {
    return state == State.IDLE;
  }

  private @Nullable HttpEvent parse(ByteBuffer input) throws HttpException {
    INVALID_TRANSFER_ENCODING.unless(
        state != State.UNFRAMED_REQUEST, "Request has invalid `Transfer-Encoding`");
    if (state == State.BODY && remaining == 0) {
      state = State.IDLE;
      return END;
    }
    while (input.hasRemaining()) {
      if (state == State.BODY || state == State.CHUNK || state == State.BODY_UNTIL_END) {
        return body(input);
      }
      int c = input.get(input.position()) & 0xff;
      if (lenient && c == '\n' && previous != '\r') {
        accept('\r');
      }
      HttpEvent event = accept(c);
      previous = c;
      input.position(input.position() + 1);
      if (event != null) {
        return event;
      }
    }
    return null;
  }

  private @Nullable HttpEvent accept(int c) throws HttpException {
    if (state == State.HEADERS) {
      return fields.accept(c) ? head() : null;
    } else if (state == State.TRAILERS) {
      return fields.accept(c) ? end() : null;
    } else if (state == State.CHUNK_LINE) {
      chunkLine(c);
    } else if (state == State.START_LINE || begins(c)) {
      state = startLine.accept(c) ? State.HEADERS : State.START_LINE;
    }
    return null;
  }

  private boolean begins(int c) throws HttpException {
    if (c == '\r' || c == '\n') {
      return false;
    }
    CLOSED_CONNECTION.unless(keepAlive || lenient, "Data after `Connection: close`");
    collected.resetCount();
    startLine = new StartLine(request, lenient, collected);
    framing = new Framing(request, lenient);
    fields = new Fields(lenient, collected, framing);
    return true;
  }

  private HttpEvent.Head head() {
    state = bodyState();
    remaining = framing.length;
    if (state == State.CHUNK_LINE) {
      chunkLine = new ChunkLine(lenient, true);
    }
    boolean persistent =
        (startLine.major > 0 && startLine.minor > 0) ? !framing.close : framing.keepAlive;
    boolean interim = startLine.status / 100 == 1;
    keepAlive = interim || (persistent && state != State.BODY_UNTIL_END);
    boolean upgrade =
        startLine.method.equals("CONNECT")
            || (framing.upgrades() && (request || startLine.status == 101));
    return new HttpEvent.Head(
        startLine.method,
        startLine.status,
        startLine.text,
        startLine.major,
        startLine.minor,
        fields.namesAndValues,
        keepAlive,
        upgrade,
        state != State.IDLE);
  }

  /** Follows RFC 9112, section 6.3. */
  private State bodyState() {
    int status = startLine.status;
    if (expecting == Expecting.BODILESS_RESPONSES
        || status / 100 == 1
        || status == 204
        || status == 304) {
      return State.IDLE;
    } else if (framing.chunked) {
      return State.CHUNK_LINE;
    } else if (framing.encoded) {
      return (request && !lenient) ? State.UNFRAMED_REQUEST : State.BODY_UNTIL_END;
    } else if (framing.length == Framing.NO_LENGTH) {
      return request ? State.IDLE : State.BODY_UNTIL_END;
    }
    return framing.length == 0 ? State.IDLE : State.BODY;
  }

  private void chunkLine(int c) throws HttpException {
    if (!chunkLine.accept(c)) {
      return;
    }
    remaining = chunkLine.size;
    state = remaining > 0 ? State.CHUNK : State.TRAILERS;
    if (state == State.TRAILERS) {
      collected.resetCount();
      fields = new Fields(lenient, collected, framing);
    }
  }

  private HttpEvent.Body body(ByteBuffer input) {
    int length = input.remaining();
    if (state != State.BODY_UNTIL_END) {
      length = (int) Math.min(length, remaining);
      remaining -= length;
    }
    if (state == State.CHUNK && remaining == 0) {
      state = State.CHUNK_LINE;
      chunkLine = new ChunkLine(lenient, false);
    }
    input.position(input.position() + length);
    return new HttpEvent.Body(length);
  }

  private HttpEvent.End end() {
    state = State.IDLE;
    return new HttpEvent.End(fields.namesAndValues);
  }
}
