package dev.gyre.net.http;

/** Input that is not HTTP, or that two parsers could read in two ways. */
public final class HttpException extends Exception {
  /** The codes that Node gives, without their {@code HPE_} prefix. */
  public enum Code {
    CHUNK_EXTENSIONS_OVERFLOW,
    CLOSED_CONNECTION,
    CR_EXPECTED,
    HEADER_OVERFLOW,
    INVALID_CHUNK_SIZE,
    INVALID_CONSTANT,
    INVALID_CONTENT_LENGTH,
    INVALID_EOF_STATE,
    INVALID_HEADER_TOKEN,
    INVALID_METHOD,
    INVALID_STATUS,
    INVALID_TRANSFER_ENCODING,
    INVALID_URL,
    INVALID_VERSION,
    LF_EXPECTED,
    STRICT,
    UNEXPECTED_CONTENT_LENGTH,
    UNEXPECTED_SPACE;

    /** Fails with this code unless {@code holds}. */
    void unless(boolean holds, String reason) throws HttpException {
      if (!holds) {
        throw new HttpException(this, reason);
      }
    }
  }

  private final Code code;

  HttpException(Code code, String reason) {
    super(reason, null, false, false);
    this.code = code;
  }

  public Code code() {
    return code;
  }
}
