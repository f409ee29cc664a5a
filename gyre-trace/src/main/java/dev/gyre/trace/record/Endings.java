package dev.gyre.trace.record;

import dev.gyre.loop.Phase;
import dev.gyre.node.budget.Exit;
import dev.gyre.node.engine.realm.Probe;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.process.ProcessBinding;
import dev.gyre.node.process.ProcessBinding.Departure;
import dev.gyre.trace.Event;
import dev.gyre.trace.Event.Cause;
import dev.gyre.trace.Event.Ending;
import dev.gyre.trace.Trace.Place;
import dev.gyre.trace.summary.Words;
import org.jspecify.annotations.Nullable;

/** Works out how a run ends, and puts that into words. */
final class Endings {
  private static final int RESERVE_BYTES = 1 << 20;
  private static final int LISTENER_THREW = 7;

  private final Host host;
  private final ProcessBinding process;

  /** Whether the latest thing to happen was an error, and whether a listener took that. */
  private boolean hasFailed;

  private boolean isTaken;
  private boolean isAtALimit;
  private boolean isExhausted;
  private @Nullable Exit exit;
  private @Nullable Place exitPlace;
  private int code = 1;

  /** Given up when memory runs out, so that there is room to end the trace. */
  @SuppressWarnings("UnusedVariable")
  private byte @Nullable [] reserve;

  Endings(Host host) {
    this.host = host;
    process = host.binding(ProcessBinding.class);
    reserve = host.parent() == null ? new byte[RESERVE_BYTES] : null;
  }

  void goOn() {
    hasFailed = false;
  }

  /** Notes an uncaught error, and returns whether the program has a listener to take it. */
  boolean fail() {
    hasFailed = true;
    isTaken =
        Probe.holdsAFunction(host.require("process/process"), "_events", "uncaughtException")
            || Probe.holdsAFunction(host.require("process/uncaught"), "capture", "callback");
    return isTaken;
  }

  void exitAt(Exit thrown, @Nullable Place place) {
    if (thrown != exit) {
      exit = thrown;
      exitPlace = place;
      code = thrown.code();
    }
  }

  void cutShortBy(Throwable thrown) {
    if (thrown instanceof Exit ending) {
      exitAt(ending, null);
    } else {
      ranOutOfMemory();
    }
  }

  void ranOutOfMemory() {
    reserve = null;
    isExhausted = true;
  }

  void metALimit() {
    isAtALimit = true;
  }

  /** Nobody hands a recorder the exit code of a worker, or of a runtime with a ring. */
  void readExitCode() {
    Realm realm = host.realm();
    code =
        realm.get(host.require("process/process"), "exitCode") instanceof Number set
            ? set.intValue()
            : 0;
  }

  /** Returns the exit code as far as it could be seen from inside the loop. */
  int code() {
    return code;
  }

  Event.Exit running(long time) {
    return new Event.Exit(
        0, Ending.RUNNING, null, 0, "The trace ends here, and the program goes on.", time);
  }

  /**
   * Returns the last event of a trace.
   *
   * @param left how many callbacks never ran
   */
  Event.Exit describe(int exitCode, Phase phase, int left, long time) {
    Cause cause = isExhausted ? Cause.MEMORY : causeOf(process.departure());
    Ending ending = ending(cause, exitCode, phase);
    Place place = ending == Ending.EXIT && cause != Cause.HOST ? exitPlace : null;
    String why =
        switch (ending) {
          case IDLE -> "Nothing keeps the loop alive, so the " + subject() + " exits";
          case EXIT -> cutShortBy(cause);
          case ERROR ->
              isTaken
                  ? "The listener for uncaughtException threw, which ends the " + subject()
                  : "An error that nothing caught ends the " + subject();
          case LIMIT, RUNNING -> "The trace stopped the program";
        };
    if (left > 0) {
      why += "; " + Words.count(left, "callback") + " never ran";
      why += ending == Ending.IDLE ? " (unref'd, or too late)" : "";
    }
    return new Event.Exit(
        exitCode, ending, ending == Ending.EXIT ? cause : null, left, why + ".", time, place);
  }

  private String subject() {
    return host.place().isThread() ? "worker" : "process";
  }

  /** The loop ends by an error with an exit of its own, and by itself with none. */
  private Ending ending(Cause cause, int exitCode, Phase phase) {
    if (isAtALimit) {
      return Ending.LIMIT;
    } else if (cause != Cause.EXIT && cause != Cause.HOST) {
      return Ending.EXIT;
    } else if (hasFailed
        && cause == Cause.EXIT
        && (!isTaken || (exitCode == LISTENER_THREW && exitPlace == null))) {
      return Ending.ERROR;
    }
    return phase == Phase.EXIT ? Ending.IDLE : Ending.EXIT;
  }

  private static Cause causeOf(@Nullable Departure departure) {
    if (departure == null) {
      return Cause.HOST;
    }
    return switch (departure) {
      case EXIT -> Cause.EXIT;
      case ABORT -> Cause.ABORT;
      case SIGNAL -> Cause.SIGNAL;
    };
  }

  private String cutShortBy(Cause cause) {
    return switch (cause) {
      case EXIT -> "The program called process.exit";
      case ABORT -> "The program called process.abort";
      case SIGNAL -> "The program sent itself a signal that it has no listener for";
      case MEMORY -> "The program ran out of memory";
      case HOST ->
          host.parent() == null
              ? "The Java host stopped the program"
              : "It was told to end, or what started it has ended";
    };
  }
}
