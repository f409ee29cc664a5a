package dev.gyre.node.net;

import dev.gyre.net.NetException;
import org.jspecify.annotations.Nullable;

/** A failure as a plain object, because JavaScript knows the rest of what belongs in its error. */
record Failure(String code, String syscall, @Nullable String reason) {
  static Failure of(NetException cause) {
    return new Failure(cause.code(), cause.syscall(), cause.reason());
  }
}
