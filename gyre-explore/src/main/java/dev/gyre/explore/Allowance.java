package dev.gyre.explore;

import dev.gyre.explore.CutOff.Why;
import dev.gyre.loop.search.Bounds;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a replay may go, so that it ends as the search's run did. A token holds it.
 *
 * @param stop where the search cut the run off, if the default limits would not do so there
 */
record Allowance(long callbacks, RunLimits limits, @Nullable Stop stop) {
  static final Allowance DEFAULT =
      new Allowance(Bounds.DEFAULT.callbacks(), RunLimits.DEFAULT, null);

  /**
   * A point in a run that is the same however fast the machine is.
   *
   * @param steps how many callbacks, writes and loads of a module come before it
   */
  record Stop(long steps, Why why) {}

  static Allowance of(List<Long> numbers) {
    if (numbers.isEmpty()) {
      return DEFAULT;
    } else if (numbers.size() != 3 && numbers.size() != 5) {
      throw new IllegalArgumentException("The replay token is not for a Node program.");
    }
    RunLimits limits = new RunLimits(Duration.ofSeconds(numbers.get(2)), numbers.get(1));
    Stop stop =
        numbers.size() == 3
            ? null
            : new Stop(numbers.get(3), numbers.get(4) == 0 ? Why.BUSY : Why.BLOCKED);
    return new Allowance(numbers.get(0), limits, stop);
  }

  List<Long> toNumbers() {
    long seconds = limits.time().toSeconds();
    if (stop != null) {
      long why = stop.why() == Why.BUSY ? 0 : 1;
      return List.of(callbacks, limits.outputBytes(), seconds, stop.steps(), why);
    }
    return equals(DEFAULT) ? List.of() : List.of(callbacks, limits.outputBytes(), seconds);
  }
}
