package dev.gyre.cli.serve;

import dev.gyre.explore.Explorer;
import dev.gyre.loop.search.Bounds;
import dev.gyre.node.budget.Budget;
import dev.gyre.trace.Limits;
import java.time.Duration;

/** What a script may use. docs/playground.md lists these. */
final class Caps {
  static final int SOURCE_BYTES = 200_000;
  static final int ANSWER_BYTES = 32_000_000;
  static final int HEAP_MEGABYTES = 512;
  static final int RESIDENT_MEGABYTES = 1280;

  /** These stop a script from within, which keeps its trace and finds the line to blame. */
  static final Limits TRACE = new Limits(10_000, Limits.DEFAULT.statements(), 1, 5);

  static final Budget SCHEDULE =
      Explorer.BUDGET
          .withTime(Duration.ofSeconds(TRACE.seconds()))
          .withOutput(TRACE.output() * 1_000_000);

  static final Bounds SEARCH =
      Bounds.DEFAULT.withTime(Duration.ofSeconds(5)).withCallbacks(TRACE.callbacks());

  private Caps() {}
}
