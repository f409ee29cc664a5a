package dev.gyre.net.http;

import static dev.gyre.net.http.HttpException.Code.INVALID_CONSTANT;
import static dev.gyre.net.http.HttpException.Code.INVALID_METHOD;
import static dev.gyre.net.http.HttpException.Code.INVALID_STATUS;
import static dev.gyre.net.http.HttpException.Code.INVALID_URL;
import static dev.gyre.net.http.HttpException.Code.INVALID_VERSION;
import static dev.gyre.net.http.HttpException.Code.STRICT;

/** Reads a request line or a status line, and fails at the first byte that cannot belong to one. */
final class StartLine {
  private enum State {
    METHOD,
    TARGET_START,
    SCHEME,
    AUTHORITY,
    PATH,
    VERSION,
    AFTER_VERSION,
    STATUS,
    REASON,
    LINE_FEED
  }

  private static final String PROTOCOL = "HTTP/";
  private static final String SCHEME_END = "://";

  private final boolean request;
  private final boolean lenient;
  private final Text collected;
  private State state;

  /** How many bytes of a fixed word or number have been read. */
  private int matched;

  /** The first method, in alphabetical order, that begins with what has been read. */
  private int candidate;

  String method = "";
  String text = "";
  int status;
  int major;
  int minor;

  StartLine(boolean request, boolean lenient, Text collected) {
    this.request = request;
    this.lenient = lenient;
    this.collected = collected;
    this.state = request ? State.METHOD : State.VERSION;
  }

  /** Returns whether {@code c} ended the line. */
  boolean accept(int c) throws HttpException {
    switch (state) {
      case METHOD -> method(c);
      case TARGET_START -> targetStart(c);
      case SCHEME -> scheme(c);
      case AUTHORITY, PATH -> target(c);
      case VERSION -> version(c);
      case AFTER_VERSION -> afterVersion(c);
      case STATUS -> status(c);
      case REASON -> reason(c);
      case LINE_FEED -> {
        STRICT.unless(c == '\n', request ? "Expected CRLF after version" : "Expected LF after CR");
        return true;
      }
    }
    return false;
  }

  private void enter(State next) {
    state = next;
    matched = 0;
  }

  private void method(int c) throws HttpException {
    String first = HttpParser.METHODS.get(candidate);
    if (matched == first.length()) {
      INVALID_METHOD.unless(c == ' ', "Expected space after method");
      method = first;
      enter(State.TARGET_START);
      return;
    }
    while (HttpParser.METHODS.get(candidate).charAt(matched) != c) {
      candidate++;
      INVALID_METHOD.unless(
          candidate < HttpParser.METHODS.size()
              && HttpParser.METHODS.get(candidate).regionMatches(0, first, 0, matched),
          "Invalid method encountered");
    }
    matched++;
  }

  private void targetStart(int c) throws HttpException {
    if (c == ' ') {
      return;
    }
    if (method.equals("CONNECT")) {
      enter(State.AUTHORITY);
    } else if (c == '/' || c == '*') {
      enter(State.PATH);
    } else {
      INVALID_URL.unless(isLetter(c), "Unexpected start char in url");
      enter(State.SCHEME);
    }
    accept(c);
  }

  private void scheme(int c) throws HttpException {
    INVALID_URL.unless(c > ' ', "Invalid characters in url");
    if (matched > 0 || !isLetter(c)) {
      INVALID_URL.unless(c == SCHEME_END.charAt(matched), "Unexpected char in url schema");
      if (++matched == SCHEME_END.length()) {
        enter(State.AUTHORITY);
      }
    }
    collected.add(c);
  }

  private void target(int c) throws HttpException {
    if (c == ' ' || c == '\r') {
      text = collected.take();
      // A line with no version is HTTP/0.9.
      minor = 9;
      enter(c == ' ' ? State.VERSION : State.LINE_FEED);
      return;
    }
    INVALID_URL.unless(c != '\t' && c != '\f' && c != '\n', "Invalid characters in url");
    boolean printable = c > ' ' && c < 0x7f;
    if (state == State.PATH || c == '/' || c == '?') {
      state = State.PATH;
      INVALID_URL.unless(printable, "Invalid char in url path");
    } else {
      INVALID_URL.unless(
          printable && "\"#<>\\^`{|}".indexOf(c) < 0, "Unexpected char in url server");
    }
    collected.add(c);
  }

  private void version(int c) throws HttpException {
    if (request && matched == 0 && c == ' ') {
      return;
    }
    int at = matched++;
    if (at < PROTOCOL.length()) {
      INVALID_CONSTANT.unless(c == PROTOCOL.charAt(at), "Expected HTTP/, RTSP/ or ICE/");
    } else if (at == PROTOCOL.length()) {
      INVALID_VERSION.unless(Text.isDigit(c), "Invalid major version");
      major = c - '0';
    } else if (at == PROTOCOL.length() + 1) {
      INVALID_VERSION.unless(c == '.', "Expected dot");
    } else {
      INVALID_VERSION.unless(Text.isDigit(c), "Invalid minor version");
      minor = c - '0';
      enter(State.AFTER_VERSION);
    }
  }

  private void afterVersion(int c) throws HttpException {
    int version = major * 10 + minor;
    INVALID_VERSION.unless(
        lenient || (version >= 9 && version <= 11) || version == 20, "Invalid HTTP version");
    if (request) {
      INVALID_VERSION.unless(c == '\r', "Expected CRLF after version");
      enter(State.LINE_FEED);
    } else {
      INVALID_VERSION.unless(c == ' ', "Expected space after version");
      enter(State.STATUS);
    }
  }

  private void status(int c) throws HttpException {
    if (matched++ < 3) {
      INVALID_STATUS.unless(Text.isDigit(c), "Invalid status code");
      status = status * 10 + c - '0';
    } else {
      INVALID_STATUS.unless(c == ' ' || c == '\r', "Invalid response status");
      enter(c == ' ' ? State.REASON : State.LINE_FEED);
    }
  }

  private void reason(int c) throws HttpException {
    HttpException.Code.CR_EXPECTED.unless(c != '\n', "Missing expected CR after response line");
    if (c == '\r') {
      text = collected.take();
      enter(State.LINE_FEED);
    } else {
      collected.add(c);
    }
  }

  private static boolean isLetter(int c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  }
}
