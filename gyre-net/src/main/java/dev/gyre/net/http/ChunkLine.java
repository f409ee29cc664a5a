package dev.gyre.net.http;

import static dev.gyre.net.http.HttpException.Code.CHUNK_EXTENSIONS_OVERFLOW;
import static dev.gyre.net.http.HttpException.Code.CR_EXPECTED;
import static dev.gyre.net.http.HttpException.Code.INVALID_CHUNK_SIZE;
import static dev.gyre.net.http.HttpException.Code.STRICT;

/** Reads what comes before a chunk: the end of the last one, a size, and extensions to drop. */
final class ChunkLine {
  private enum State {
    DATA_RETURN,
    DATA_FEED,
    FIRST_DIGIT,
    SIZE,
    EXTENSION,
    NAME,
    VALUE,
    QUOTED,
    ESCAPED,
    AFTER_QUOTE,
    LINE_FEED
  }

  private static final int MOST_EXTENSION_BYTES = 16 * 1024;

  private final boolean lenient;
  private State state;
  private int extensionBytes;

  long size;

  ChunkLine(boolean lenient, boolean first) {
    this.lenient = lenient;
    this.state = first ? State.FIRST_DIGIT : State.DATA_RETURN;
  }

  /** Returns whether {@code c} ended the line. */
  boolean accept(int c) throws HttpException {
    if (state == State.LINE_FEED) {
      STRICT.unless(c == '\n', "Expected LF after chunk size");
      return true;
    }
    state =
        switch (state) {
          case DATA_RETURN, DATA_FEED -> afterData(c);
          case FIRST_DIGIT, SIZE -> size(c);
          case QUOTED, ESCAPED -> quoted(c);
          default -> extension(c);
        };
    return false;
  }

  private State afterData(int c) throws HttpException {
    boolean feed = state == State.DATA_FEED;
    CR_EXPECTED.unless(feed || c != '\n', "Missing expected CR after chunk data");
    STRICT.unless(c == (feed ? '\n' : '\r'), "Expected LF after chunk data");
    return feed ? State.FIRST_DIGIT : State.DATA_FEED;
  }

  private State size(int c) throws HttpException {
    int digit = Character.digit(c, 16);
    if (digit >= 0) {
      INVALID_CHUNK_SIZE.unless(size <= Long.MAX_VALUE / 16, "Chunk size overflow");
      size = size * 16 + digit;
      return State.SIZE;
    }
    boolean ends = c == ';' || c == '\r' || c == '\n' || (lenient && Text.isBlank(c));
    INVALID_CHUNK_SIZE.unless(ends && state == State.SIZE, "Invalid character in chunk size");
    CR_EXPECTED.unless(c != '\n', "Missing expected CR after chunk size");
    return c == '\r' ? State.LINE_FEED : c == ';' ? State.EXTENSION : State.AFTER_QUOTE;
  }

  private State extension(int c) throws HttpException {
    CR_EXPECTED.unless(c != '\n', "Missing expected CR after chunk extension name");
    if (c == '\r' && state != State.EXTENSION) {
      return State.LINE_FEED;
    } else if (c == ';') {
      return State.EXTENSION;
    } else if (c == '=' && (state == State.EXTENSION || state == State.NAME)) {
      return State.VALUE;
    }
    count();
    if (c == '"' && state == State.VALUE) {
      return State.QUOTED;
    } else if (lenient && Text.isBlank(c)) {
      return state;
    }
    STRICT.unless(
        Text.isToken(c) && state != State.AFTER_QUOTE, "Invalid character in chunk extensions");
    return state == State.VALUE ? State.VALUE : State.NAME;
  }

  private State quoted(int c) throws HttpException {
    count();
    STRICT.unless(!Text.isControl(c), "Invalid character in chunk extensions quoted value");
    if (state == State.ESCAPED) {
      return State.QUOTED;
    }
    return c == '\\' ? State.ESCAPED : c == '"' ? State.AFTER_QUOTE : State.QUOTED;
  }

  private void count() throws HttpException {
    CHUNK_EXTENSIONS_OVERFLOW.unless(
        ++extensionBytes <= MOST_EXTENSION_BYTES, "Chunk extensions overflow");
  }
}
