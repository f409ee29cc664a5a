package dev.gyre.trace.summary;

import dev.gyre.loop.Phase;
import dev.gyre.loop.Queue;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Event;
import dev.gyre.trace.Summary;
import dev.gyre.trace.Summary.Row;
import dev.gyre.trace.Summary.Section;
import dev.gyre.trace.Trace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums up events as they come. Its memory does not grow with their number. */
public final class Tally {
  static final int MOST_ROWS = 5;

  private static final int MOST_LEFT_OVER = 10;
  private static final int MOST_WAITS = 3;
  private static final long MILLI = 1_000_000;

  /** A callback that has begun. Its function may not be known before it ends. */
  private static final class Run {
    final Callback callback;
    final Chain causes;
    final long began;
    long waitedFor;
    long inner;
    private @Nullable Chain forOthers;

    Run(Callback callback, Chain causes, long began) {
      this.callback = callback;
      this.causes = causes;
      this.began = began;
    }

    Chain forOthers() {
      if (forOthers == null) {
        forOthers = Chain.matters(callback) ? causes.then(callback) : causes;
      }
      return forOthers;
    }
  }

  private static final class Spent {
    long nanos;
    long callbacks;
    long microtasks;
  }

  private final IdentityHashMap<Callback, Run> causes = new IdentityHashMap<>();
  private final ArrayDeque<Run> running = new ArrayDeque<>();
  private final Map<Phase, Spent> phases = new EnumMap<>(Phase.class);
  private final Longest longest = new Longest();
  private final Ranking waits = new Ranking();
  private @Nullable Run current;
  private Phase phase = Phase.MAIN;

  /** When the poll phase began, until something follows it; otherwise -1. */
  private long polledAt = -1;

  private long waited;
  private long waitedForNext;
  private long loading;
  private boolean isTimed;

  public void add(Event event) {
    if (event instanceof Event.PhaseBegan began) {
      endWait(began.time());
      phase = began.phase();
      polledAt = phase == Phase.POLL ? began.time() : -1;
      current = null;
    } else if (event instanceof Event.Changed changed) {
      endWait(changed.time());
      changed(changed);
    } else if (event instanceof Event.Exit exit) {
      endWait(exit.time());
    }
  }

  private void endWait(long time) {
    if (polledAt >= 0) {
      waited += time - polledAt;
      waitedForNext += time - polledAt;
      polledAt = -1;
    }
  }

  private void changed(Event.Changed changed) {
    Callback callback = changed.callback();
    switch (changed.change()) {
      case WAIT, ENQUEUE -> {
        if (!causes.containsKey(callback)) {
          causes.put(callback, current);
        }
      }
      case CANCEL -> causes.remove(callback);
      case BEGIN -> {
        Run cause = causes.remove(callback);
        current =
            new Run(callback, cause == null ? Chain.EMPTY : cause.forOthers(), changed.time());
        current.waitedFor = waitedForNext;
        waitedForNext = 0;
        running.push(current);
      }
      case END -> {
        if (!running.isEmpty()) {
          ended(running.pop(), changed.time());
        }
      }
    }
  }

  private void ended(Run run, long time) {
    Callback callback = run.callback;
    Cost cost = Cost.of(callback);
    isTimed |= cost.nanos() >= 0;
    // A busy-wait takes virtual time, and is over at once by the real clock.
    long whole = Math.max(cost.nanos(), time - run.began - cost.loading());
    long nanos = Math.max(0, whole - run.inner);
    Run outer = running.peek();
    if (outer == null) {
      loading += cost.loading();
    } else {
      outer.inner += whole;
      current = outer;
    }
    Spent spent = phases.computeIfAbsent(phase, first -> new Spent());
    spent.nanos += nanos;
    if (callback.queue() != Queue.HOOK || callback.function() != null) {
      spent.callbacks++;
      longest.add(callback, run.causes, nanos, cost);
    }
    if (callback.queue() == Queue.NEXT_TICK || callback.queue() == Queue.PROMISE) {
      spent.microtasks++;
    }
    if (run.waitedFor >= MILLI) {
      waits.add(callback, run.waitedFor, callback.id());
    }
  }

  /**
   * Returns the report on a run whose events have all been added.
   *
   * @param alive what keeps the loop alive at the end
   * @param pending the program's promises that have not settled, or null if that is not known
   */
  public Summary summarize(
      Event.Exit exit,
      boolean virtualTime,
      List<Trace.Source> sources,
      Ranking alive,
      @Nullable Ranking pending) {
    List<Section> sections = new ArrayList<>();
    sections.add(longest.section(isTimed || !virtualTime, sources));
    String why =
        exit.reason() == Event.Ending.IDLE ? "Nothing: the program ended by itself." : "Nothing.";
    sections.add(
        new Section(
            "alive",
            exit.reason() == Event.Ending.EXIT || exit.reason() == Event.Ending.ERROR
                ? "What kept the loop alive at the end"
                : "What keeps the loop alive",
            alive.isEmpty() ? why : "",
            alive.counts(MOST_LEFT_OVER, sources)));
    if (!waits.isEmpty()) {
      sections.add(
          new Section("waits", "What the loop waited for", "", waits.times(MOST_WAITS, sources)));
    }
    sections.add(phases(virtualTime));
    if (pending != null) {
      boolean isOver = exit.reason() != Event.Ending.LIMIT && exit.reason() != Event.Ending.RUNNING;
      sections.add(
          new Section(
              "promises",
              isOver ? "Promises that never settled" : "Promises that had not settled",
              pending.isEmpty() ? "None." : "",
              pending.counts(MOST_LEFT_OVER, sources)));
    } else {
      sections.add(
          new Section(
              "promises",
              "Promises that never settled",
              "This trace did not follow promises.",
              List.of()));
    }
    return new Summary(List.copyOf(sections));
  }

  private Section phases(boolean virtualTime) {
    List<Row> rows = new ArrayList<>();
    phases.forEach(
        (each, spent) -> {
          if (spent.callbacks > 0) {
            String text = Words.of(each) + ": " + Words.count(spent.callbacks, "callback");
            String part = ", with " + Words.count(spent.microtasks, "microtask");
            rows.add(row(spent.nanos, spent.microtasks == 0 ? text : text + part + " among them"));
          }
        });
    if (waited > 0) {
      rows.add(row(waited, "waiting in the poll phase" + (virtualTime ? ", in virtual time" : "")));
    }
    if (loading >= MILLI) {
      rows.add(row(loading, "loading code, which is left out of the times above"));
    }
    return new Section("phases", "Time in each phase", "", List.copyOf(rows));
  }

  private static Row row(long nanos, String text) {
    return new Row(Words.duration(nanos), nanos / 1e6, text, null, null);
  }
}
