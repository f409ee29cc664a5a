package dev.gyre.explore.narration;

import dev.gyre.loop.Operation;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.engine.realm.Site;
import org.jspecify.annotations.Nullable;

/** What befalls one slow operation: how long it takes, and what goes ahead of it. */
final class Slowness {
  /**
   * What an overtaker has to do with the race, from least to most. The last of the best is told.
   */
  private enum Bearing {
    NONE,
    SAME_CALL,
    OTHER_CALL,
    TIMER,
    SAME_FILE
  }

  @Nullable Lapse lapse;
  long millis;
  boolean finished;

  private final Operation<?> operation;
  private final Origins origins;
  private final Agenda agenda;
  private final Agenda.Start start;
  private @Nullable Task overtaker;
  private Bearing bearing = Bearing.NONE;
  private @Nullable Timer outlasted;

  Slowness(Operation<?> operation, Origins origins, Agenda agenda) {
    this.operation = operation;
    this.origins = origins;
    this.agenda = agenda;
    finished = !agenda.starts.containsKey(operation);
    start = agenda.starts.getOrDefault(operation, new Agenda.Start(agenda.now(), 0));
  }

  /** Notes a callback that begins, and whether that was slow too. */
  void see(Task task, boolean wasSlow) {
    millis = agenda.now() - start.millis();
    Agenda.Start other = agenda.starts.get(task);
    boolean wasAhead = other != null && other.number() < start.number() && !wasSlow;
    if (task.equals(operation)) {
      finished = true;
    } else if (!wasAhead) {
      outlasted = task instanceof Timer timer ? timer : outlasted;
      Bearing own = bearingOf(task);
      if (own.compareTo(bearing) >= 0) {
        overtaker = task;
        bearing = own;
      }
    }
  }

  private Bearing bearingOf(Task task) {
    if (task instanceof Timer) {
      return Bearing.TIMER;
    } else if (task instanceof Operation<?> other && sharesAFileWith(other.kind().footprint())) {
      return Bearing.SAME_FILE;
    } else if (origins.callOf(task) == null
        || (!(task instanceof Operation) && !origins.isDirect(task))) {
      return Bearing.NONE;
    }
    return origins.haveOneCall(task, operation) ? Bearing.SAME_CALL : Bearing.OTHER_CALL;
  }

  /** The last step of a job that writes may only close the file. */
  private boolean sharesAFileWith(Footprint other) {
    Footprint own = operation.kind().footprint();
    return own.path() != null
        && other.path() != null
        && (own.path().equals(other.path()) || own.conflictsWith(other));
  }

  /** Returns the other side of the race, from another line where there is a choice. */
  @Nullable Task rival() {
    Task timer = outlasted != null || lapse == null ? outlasted : lapse.madeDue;
    Site there = origins.siteOf(overtaker);
    return timer != null && (there == null || there.equals(origins.siteOf(operation)))
        ? timer
        : overtaker;
  }

  String clause() {
    return origins.describe(operation) + how() + (lapse == null ? "" : lapse.consequence());
  }

  private String how() {
    boolean isArrival = Origins.isArrival(operation);
    String ends = isArrival ? "comes" : "finishes";
    String length = (finished ? "" : "at least ") + millis + " ms";
    String takes =
        millis == 0 ? " is slow" : isArrival ? " is " + length + " late" : " takes " + length;
    if (outlasted != null && !outlasted.equals(overtaker) && millis > 0) {
      takes += ", past " + origins.describe(outlasted);
    }
    if (finished) {
      return overtaker != null
          ? takes + ", and " + ends + " only after " + origins.describe(overtaker)
          : millis > 0 ? takes : " misses a turn of the loop";
    }
    String first = overtaker == null ? "" : origins.describe(overtaker) + " goes first";
    // A worker's exit brings with it all that the worker had sent.
    return operation.kind().footprint().isMessage()
        ? " is held up until the end" + (first.isEmpty() ? "" : ": " + first)
        : takes
            + ": "
            + (first.isEmpty() ? "" : first + ", and ")
            + "the run ends before it "
            + ends;
  }
}
