package dev.gyre.net;

import dev.gyre.os.Errno;
import dev.gyre.os.JdkFailures;
import dev.gyre.os.Resolver;
import java.io.IOException;
import java.net.UnknownHostException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A failed network call, named as libuv and Node name it. */
public final class NetException extends IOException {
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
    if (cause instanceof UnknownHostException) {
      return "ENOTFOUND";
    } else if (cause instanceof Resolver.Inconclusive) {
      return String.valueOf(cause.getMessage());
    }
    return Objects.requireNonNullElse(JdkFailures.errnoOf(cause), Errno.UNKNOWN).name();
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
