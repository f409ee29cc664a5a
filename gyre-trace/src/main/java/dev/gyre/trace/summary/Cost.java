package dev.gyre.trace.summary;

import dev.gyre.trace.Callback;
import org.jspecify.annotations.Nullable;

/**
 * What was measured of a callback, beyond the times of its events.
 *
 * @param nanos by the real clock, less {@code loading}; -1 if it was not timed
 * @param loading how long code was being read and compiled
 * @param busy the function and the line at which it was found most often, if it ran long
 */
public record Cost(long nanos, long loading, long statements, Callback.@Nullable Function busy) {
  public static final Cost UNKNOWN = new Cost(-1, 0, 0, null);

  /** A callback that knows its cost once it has ended. */
  public interface Bearer {
    Cost cost();
  }

  public static Cost of(Callback callback) {
    return callback instanceof Bearer measured ? measured.cost() : UNKNOWN;
  }
}
