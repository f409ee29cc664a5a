package dev.gyre.trace.record;

import dev.gyre.trace.Limits;
import org.jspecify.annotations.Nullable;

/**
 * How much is recorded of a run.
 *
 * @param callbacks how many of the last are kept
 * @param limits null for a ring, which stops nothing and does not follow the program's code
 * @param isTimed whether callbacks are timed by the real clock even in virtual time
 * @param isWindowed whether only a part that is asked for is kept
 */
record Plan(int callbacks, @Nullable Limits limits, boolean isTimed, boolean isWindowed) {
  static final int ALL = Integer.MAX_VALUE;

  boolean keepsAll() {
    return callbacks == ALL;
  }

  boolean follows() {
    return limits != null;
  }
}
