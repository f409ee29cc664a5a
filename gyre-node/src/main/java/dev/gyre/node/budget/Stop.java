package dev.gyre.node.budget;

import dev.gyre.node.engine.realm.Site;
import org.jspecify.annotations.Nullable;

/**
 * Why a run was stopped, and what it was doing.
 *
 * @param nanosInCallback how long ago its latest callback began
 * @param isFlood whether that callback wrote most of the output
 * @param loop the outermost loop statement of the program's that was under way, if one is known
 */
public record Stop(Reason reason, long nanosInCallback, boolean isFlood, @Nullable Site loop) {
  /** The first five are limits of the budget. The rest come from whoever started the run. */
  public enum Reason {
    CALLBACKS,
    STEPS,
    OUTPUT,
    TIME,
    HEAP,
    STATEMENTS,
    IDLE,
    UNWANTED,
    CLOSED;

    /** As the {@code timeout} command, or as a shell reports an abort. */
    public int exitCode() {
      return this == CLOSED ? 0 : this == HEAP ? 134 : 124;
    }
  }
}
