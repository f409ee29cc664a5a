package dev.gyre.explore.report;

import dev.gyre.explore.Outcome;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Picks the outcomes to show when there are too many: the default, then failures, then others. */
final class Selection {
  private Selection() {}

  /** Returns their indexes, in ascending order. */
  static List<Integer> of(List<Outcome> outcomes, int most) {
    return IntStream.range(0, outcomes.size())
        .boxed()
        .sorted(Comparator.comparing(index -> index > 0 && !outcomes.get(index).isFailure()))
        .limit(most)
        .sorted()
        .toList();
  }
}
