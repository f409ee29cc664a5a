package dev.gyre.node.embed.isolated;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a message, taken in order. One that is missing or of another type throws. */
final class Parts {
  private final List<?> parts;
  private int next;

  Parts(@Nullable Object list) {
    this.parts = (List<?>) requireNonNull(list);
  }

  /** The caller's assignment checks the type. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  <T> @Nullable T maybe() {
    return (T) parts.get(next++);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  <T> T take() {
    return requireNonNull(this.<T>maybe());
  }

  <E extends Enum<E>> E oneOf(E[] constants) {
    return constants[this.<Integer>take()];
  }

  Duration duration() {
    return Duration.ofNanos(take());
  }
}
