package dev.gyre.node.zlib;

import dev.gyre.node.engine.realm.JsError;

/** A failure, with the code and the words that zlib has for it. */
final class ZlibException extends Exception {
  private final String code;
  private final int errno;

  ZlibException(String message, String code, int errno) {
    super(message, null, false, false);
    this.code = code;
    this.errno = errno;
  }

  static ZlibException badData(String message) {
    return new ZlibException(message, "Z_DATA_ERROR", -3);
  }

  static ZlibException truncated() {
    return new ZlibException("unexpected end of file", "Z_BUF_ERROR", -5);
  }

  static ZlibException needsDictionary(String message) {
    return new ZlibException(message, "Z_NEED_DICT", 2);
  }

  JsError toJs() {
    return new JsError(JsError.Type.ERROR, String.valueOf(getMessage()))
        .with("errno", errno)
        .with("code", code);
  }
}
