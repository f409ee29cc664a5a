package dev.gyre.explore;

import dev.gyre.explore.CutOff.Why;
import dev.gyre.node.budget.Budget;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a replay may go, so that it ends as the search's run did. A token holds it.
 *
 * @param cut why the search cut the run off at the budget's last step, if the default limits would
 *     not do so there
 */
record Allowance(Budget budget, @Nullable Why cut) {
  static final Allowance DEFAULT = new Allowance(Explorer.BUDGET, null);

  static Allowance of(List<Long> numbers) {
    if (numbers.isEmpty()) {
      return DEFAULT;
    } else if (numbers.size() != 3 && numbers.size() != 5) {
      throw new IllegalArgumentException("The replay token is not for a Node program.");
    }
    Budget budget =
        Explorer.BUDGET
            .withCallbacks(numbers.get(0))
            .withOutput(numbers.get(1))
            .withTime(Duration.ofSeconds(numbers.get(2)));
    return numbers.size() == 3
        ? new Allowance(budget, null)
        : new Allowance(
            budget.withSteps(numbers.get(3)), numbers.get(4) == 0 ? Why.BUSY : Why.BLOCKED);
  }

  List<Long> toNumbers() {
    long seconds = budget.time().toSeconds();
    if (cut != null) {
      long why = cut == Why.BUSY ? 0 : 1;
      return List.of(budget.callbacks(), budget.outputBytes(), seconds, budget.steps(), why);
    }
    return equals(DEFAULT) ? List.of() : List.of(budget.callbacks(), budget.outputBytes(), seconds);
  }
}
