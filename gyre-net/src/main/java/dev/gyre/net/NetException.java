package dev.gyre.net;

import java.io.IOException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A failed network call, named as libuv and Node name it. */
public final class NetException extends IOException {
  /** The JDK keeps no error number, so its wording is all there is to go by. */
  private static final List<Map.Entry<String, String>> CODES =
      List.of(
          Map.entry("connection reset", "ECONNRESET"),
          Map.entry("connection refused", "ECONNREFUSED"),
          Map.entry("broken pipe", "EPIPE"),
          Map.entry("already in use", "EADDRINUSE"),
          Map.entry("assign requested address", "EADDRNOTAVAIL"),
          Map.entry("permission denied", "EACCES"),
          Map.entry("not permitted", "EPERM"),
          Map.entry("timed out", "ETIMEDOUT"),
          Map.entry("network is unreachable", "ENETUNREACH"),
          Map.entry("no route to host", "EHOSTUNREACH"),
          Map.entry("connection abort", "ECONNABORTED"),
          Map.entry("not connected", "ENOTCONN"),
          Map.entry("too many open files", "EMFILE"),
          Map.entry("no such file", "ENOENT"),
          Map.entry("not a directory", "ENOTDIR"),
          Map.entry("non-socket", "ENOTSOCK"),
          Map.entry("path too long", "EINVAL"),
          Map.entry("invalid argument", "EINVAL"),
          Map.entry("protocol family", "EAFNOSUPPORT"),
          Map.entry("temporary failure", "EAI_AGAIN"),
          Map.entry("temporarily unavailable", "EAGAIN"));

  private final String code;
  private final String syscall;
  private final @Nullable String reason;

  /**
   * Names a failure.
   *
   * @param reason what the code alone would leave a reader wondering, if anything
   */
  public NetException(String code, String syscall, @Nullable String reason) {
    super(syscall + " " + code + (reason == null ? "" : ": " + reason));
    this.code = code;
    this.syscall = syscall;
    this.reason = reason;
  }

  static NetException of(String syscall, Throwable cause) {
    if (cause instanceof NetException named) {
      return named;
    }
    String code = codeOf(cause);
    NetException named =
        new NetException(code, syscall, code.equals("UNKNOWN") ? cause.getMessage() : null);
    named.initCause(cause);
    return named;
  }

  private static String codeOf(Throwable cause) {
    String message = String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT);
    for (Map.Entry<String, String> known : CODES) {
      if (message.contains(known.getKey())) {
        return known.getValue();
      }
    }
    return cause instanceof UnknownHostException ? "ENOTFOUND" : "UNKNOWN";
  }

  /** Returns a code such as {@code ECONNRESET}. */
  public String code() {
    return code;
  }

  /** Returns what was being done, such as {@code connect} or {@code read}. */
  public String syscall() {
    return syscall;
  }

  /** Returns more than the code says, such as why an in-memory network refused a connection. */
  public @Nullable String reason() {
    return reason;
  }
}
