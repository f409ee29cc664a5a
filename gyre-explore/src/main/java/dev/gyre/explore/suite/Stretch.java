package dev.gyre.explore.suite;

import dev.gyre.loop.Operation;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What happened during one test and its hooks, or during tests that ran at the same time. */
final class Stretch {
  /** The group at whose start it began, or null if it began with a test. */
  final @Nullable String scope;

  final Set<Integer> tests = new LinkedHashSet<>();

  /** A hash of its I/O and timers, by which a rerun that does something else gives itself away. */
  long shape;

  /** Whether nothing in it could have gone another way. */
  boolean isFixed = true;

  boolean drewRandomNumbers;

  long callbacks;

  /** Why no search can steer it, as a clause. */
  @Nullable String outsider;

  /** Why a failure may be Gyre's and not the test's, as a clause. */
  @Nullable String lack;

  Stretch(@Nullable String scope) {
    this.scope = scope;
  }

  /** Built-ins keep unref'd timers for their own upkeep, which need not be the same twice. */
  void ran(Task task) {
    callbacks++;
    if (task instanceof Operation<?> operation) {
      shape = shape * 31 + operation.kind().name().hashCode();
      isFixed = false;
    } else if (task instanceof Timer timer) {
      shape = timer.hasRef() ? shape * 31 + timer.delay().toMillis() : shape;
      isFixed = false;
    }
  }
}
