package dev.gyre.trace.record;

import dev.gyre.trace.Callback;
import dev.gyre.trace.Event;
import dev.gyre.trace.Summary;
import dev.gyre.trace.Trace;
import dev.gyre.trace.summary.Ranking;
import dev.gyre.trace.summary.Tally;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the events of one loop, keeps those that its plan asks for, and makes a trace of them. */
final class Journal {
  private final Plan plan;
  private final boolean isVirtual;
  private final String entry;
  private final Sources sources;
  private final Backlog backlog;
  private final Log log;

  /** Sums up the whole run where its events are not kept. */
  private final @Nullable Tally tally;

  private @Nullable Ranking alive;
  private boolean isPaused;

  Journal(Plan plan, boolean isVirtual, String entry, Sources sources, Backlog backlog) {
    this.plan = plan;
    this.isVirtual = isVirtual;
    this.entry = entry;
    this.sources = sources;
    this.backlog = backlog;
    log = new Log(plan.callbacks());
    tally = plan.callbacks() == 0 ? new Tally() : null;
    isPaused = plan.isWindowed();
  }

  void add(Event event) {
    if (tally != null) {
      tally.add(event);
      if (!(event instanceof Event.Stopped)) {
        return;
      }
    }
    log.add(event);
    if (isPaused) {
      log.clear();
    }
  }

  void add(Event.Change change, Scheduled callback, long time) {
    if (tally != null) {
      tally.add(new Event.Changed(change, callback, time));
      return;
    }
    log.add(change, callback, time);
    if (isPaused) {
      log.clear();
    }
  }

  void restart() {
    log.clear();
    isPaused = false;
  }

  void pause() {
    isPaused = true;
  }

  /** Only the loop's thread may ask a handle or a timer, and another may finish the trace. */
  void noteWhatIsAlive() {
    markUnfinished(true);
    boolean keepsIds = plan.keepsAll() && !plan.isWindowed();
    alive = backlog.alive(callback -> keepsIds ? Integer.valueOf(callback.id()) : null);
  }

  private void markUnfinished(boolean isUnfinished) {
    for (Scheduled callback : backlog.all()) {
      if (callback.steps != null) {
        callback.steps.isUnfinished = isUnfinished;
      }
    }
  }

  Trace finish(Event.Exit exit, @Nullable Pending pending) {
    Ranking left = alive;
    if (left == null) {
      left = new Ranking();
      left.add("a call that has not returned", "", null, 1, null);
    }
    boolean isWhole = tally != null || (plan.keepsAll() && !plan.isWindowed());
    List<Event> events =
        isWhole ? log.events() : new Excerpt(log, backlog.all(), exit.time()).events();
    return trace(events, exit, left, pending);
  }

  /** Returns the trace so far. Only the loop's thread may ask. */
  Trace excerpt(Event.Exit exit, @Nullable Pending pending) {
    markUnfinished(true);
    Excerpt excerpt = new Excerpt(log, backlog.all(), exit.time());
    Ranking left =
        backlog.alive(
            callback -> {
              Callback copy = excerpt.copyOf(callback);
              return copy == null ? null : Integer.valueOf(copy.id());
            });
    markUnfinished(false);
    return trace(excerpt.events(), exit, left, pending);
  }

  private Trace trace(
      List<Event> events, Event.Exit exit, Ranking left, @Nullable Pending pending) {
    events.add(exit);
    Tally sums = tally == null ? new Tally() : tally;
    events.forEach(sums::add);
    List<Trace.Source> all = List.copyOf(sources.all());
    Summary summary =
        sums.summarize(exit, isVirtual, all, left, pending == null ? null : pending.ranking());
    return new Trace(entry, isVirtual, all, List.copyOf(events), summary, List.of(), log.dropped());
  }
}
