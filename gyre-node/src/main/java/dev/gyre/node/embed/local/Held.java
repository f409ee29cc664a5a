package dev.gyre.node.embed.local;

import dev.gyre.node.engine.heap.Retained;
import org.jspecify.annotations.Nullable;

/** A function, an object or a stream's cursor that Java has a Ref to. */
final class Held implements Retained.Holder {
  /** Null once it is released. */
  volatile @Nullable Object value;

  /** A function's {@code this}, or the async context that a stream's last step left. */
  @Nullable Object companion;

  /** That of a stream's steps. */
  final @Nullable Errand errand;

  /** Whether it is a stream that is all of its call's result. */
  boolean isWholeResult;

  Held(Object value, @Nullable Object companion, @Nullable Errand errand) {
    this.value = value;
    this.companion = companion;
    this.errand = errand;
  }
}
