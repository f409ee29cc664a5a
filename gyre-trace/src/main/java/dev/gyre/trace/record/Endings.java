package dev.gyre.trace.record;

import dev.gyre.node.process.ProcessBinding.Departure;
import dev.gyre.trace.Event;
import dev.gyre.trace.Event.Cause;
import dev.gyre.trace.Event.Ending;
import org.jspecify.annotations.Nullable;

/** Puts the end of a run into words. */
final class Endings {
  private Endings() {}

  /**
   * Returns the last event of a trace.
   *
   * @param cause what cut the run short, if the ending is {@link Ending#EXIT}
   * @param left how many callbacks never ran
   */
  static Event.Exit describe(int code, Ending ending, Cause cause, int left, long time) {
    String why =
        switch (ending) {
          case IDLE -> "Nothing keeps the loop alive, so the process exits";
          case EXIT -> cutShortBy(cause);
          case ERROR -> "An error that nothing caught ends the process";
          case LIMIT -> "The trace stopped the program";
        };
    if (left > 0) {
      why += "; " + Diagnosis.count(left, "callback") + " never ran";
      why += ending == Ending.IDLE ? " (unref'd, or too late)" : "";
    }
    return new Event.Exit(
        code, ending, ending == Ending.EXIT ? cause : null, left, why + ".", time);
  }

  static Cause causeOf(@Nullable Departure departure) {
    if (departure == null) {
      return Cause.HOST;
    }
    return switch (departure) {
      case EXIT -> Cause.EXIT;
      case ABORT -> Cause.ABORT;
      case SIGNAL -> Cause.SIGNAL;
    };
  }

  private static String cutShortBy(Cause cause) {
    return switch (cause) {
      case EXIT -> "The program called process.exit";
      case ABORT -> "The program called process.abort";
      case SIGNAL -> "The program sent itself a signal that it has no listener for";
      case MEMORY -> "The program ran out of memory";
      case HOST -> "The Java host stopped the program";
    };
  }
}
