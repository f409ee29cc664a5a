package dev.gyre.net.http;

import static dev.gyre.net.http.HttpException.Code.CR_EXPECTED;
import static dev.gyre.net.http.HttpException.Code.INVALID_HEADER_TOKEN;
import static dev.gyre.net.http.HttpException.Code.LF_EXPECTED;
import static dev.gyre.net.http.HttpException.Code.STRICT;
import static dev.gyre.net.http.HttpException.Code.UNEXPECTED_SPACE;

import java.util.ArrayList;
import java.util.List;

/** Reads headers or trailers, and the empty line that ends them. */
final class Fields {
  private enum State {
    LINE_START,
    NAME,
    VALUE,
    LINE_FEED,
    AFTER_LINE,
    LAST_LINE_FEED
  }

  final List<String> namesAndValues = new ArrayList<>();

  private final boolean lenient;
  private final Text collected;
  private final Framing framing;
  private State state = State.LINE_START;
  private String name = "";

  Fields(boolean lenient, Text collected, Framing framing) {
    this.lenient = lenient;
    this.collected = collected;
    this.framing = framing;
  }

  /** Returns whether {@code c} ended the last line. */
  boolean accept(int c) throws HttpException {
    switch (state) {
      case LINE_START -> lineStart(c);
      case NAME -> name(c);
      case VALUE -> value(c);
      case LINE_FEED -> {
        LF_EXPECTED.unless(c == '\n', "Missing expected LF after header value");
        state = State.AFTER_LINE;
      }
      case AFTER_LINE -> afterLine(c);
      case LAST_LINE_FEED -> {
        STRICT.unless(c == '\n', "Expected LF after headers");
        return true;
      }
    }
    return false;
  }

  private void lineStart(int c) throws HttpException {
    if (c == '\r') {
      state = State.LAST_LINE_FEED;
      return;
    }
    UNEXPECTED_SPACE.unless(c != ' ', "Unexpected space after start line");
    INVALID_HEADER_TOKEN.unless(c != '\n', "Invalid header field char");
    state = State.NAME;
    name(c);
  }

  private void name(int c) throws HttpException {
    if (c == ':' && !collected.isEmpty()) {
      name = collected.take();
      framing.named(name);
      state = State.VALUE;
    } else {
      INVALID_HEADER_TOKEN.unless(Text.isToken(c), "Invalid header token");
      collected.add(c);
    }
  }

  private void value(int c) throws HttpException {
    if (c == '\r') {
      state = State.LINE_FEED;
    } else if (!collected.isEmpty() || !Text.isBlank(c)) {
      CR_EXPECTED.unless(
          c != '\n' || collected.isEmpty(), "Missing expected CR after header value");
      INVALID_HEADER_TOKEN.unless(lenient || !Text.isControl(c), "Invalid header value char");
      collected.add(c);
    }
  }

  /** A value ends only when the next line shows that it was not folded. */
  private void afterLine(int c) throws HttpException {
    if (Text.isBlank(c)) {
      INVALID_HEADER_TOKEN.unless(lenient, "Unexpected whitespace after header value");
      state = State.VALUE;
      value(c);
      return;
    }
    String value = collected.takeTrimmed();
    framing.valued(value);
    namesAndValues.add(name);
    namesAndValues.add(value);
    lineStart(c);
  }
}
