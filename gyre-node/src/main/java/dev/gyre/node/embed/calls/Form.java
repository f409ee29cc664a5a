package dev.gyre.node.embed.calls;

import org.jspecify.annotations.Nullable;

/**
 * A copy that has no like in the JDK. The others are null, Boolean, Integer, Long, Double,
 * BigInteger, String, byte[], Instant, List, Map, CompletableFuture, JsException and {@link
 * HostFunction}.
 */
public sealed interface Form {
  /** Stands for the AbortSignal of the call that gets it. */
  record Signal() implements Form {}

  /**
   * A stream of the host's.
   *
   * @param next promises a list of the next item, or an empty one at the end
   */
  record Feed(HostFunction next, HostFunction close, boolean isBytes) implements Form {}

  /**
   * A value on its way back to JavaScript.
   *
   * @param elsewhere what a runtime other than its own gets, if it may have anything
   */
  record Returning(@Nullable Ref ref, @Nullable HostFunction elsewhere) implements Form {}
}
