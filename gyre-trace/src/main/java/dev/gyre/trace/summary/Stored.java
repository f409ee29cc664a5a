package dev.gyre.trace.summary;

import dev.gyre.loop.Queue;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Trace;
import org.jspecify.annotations.Nullable;

/** A callback that no longer changes. Its chain of causes is too long to compare or to print. */
public record Stored(
    int id,
    Queue queue,
    String kind,
    String name,
    String label,
    Callback.@Nullable Function function,
    Trace.@Nullable Place scheduledAt,
    @Nullable Callback cause,
    long delay,
    String event,
    boolean isRepeat,
    boolean wasCutShort,
    Cost cost)
    implements Callback, Cost.Bearer {

  /** Returns a copy with another id and cause. */
  public static Stored of(Callback other, int id, @Nullable Callback cause) {
    return new Stored(
        id,
        other.queue(),
        other.kind(),
        other.name(),
        other.label(),
        other.function(),
        other.scheduledAt(),
        cause,
        other.delay(),
        other.event(),
        other.isRepeat(),
        other.wasCutShort(),
        Cost.of(other));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  @Override
  public String toString() {
    return id + " " + label;
  }
}
