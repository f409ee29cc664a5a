package dev.gyre.trace.record;

import dev.gyre.loop.Handle;
import dev.gyre.loop.Queue;
import dev.gyre.trace.Event;
import dev.gyre.trace.Trace;
import dev.gyre.trace.Trace.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Why a program had not ended when it was stopped, and the line to look at. */
record Diagnosis(String text, @Nullable Place place) {
  /** A callback that does not return. */
  static Diagnosis blocked(
      Scheduled running, @Nullable Place at, Backlog backlog, Sources sources) {
    String who = running.is(Kind.MAIN) ? "the main script" : "a callback (" + running.label() + ")";
    String held = list(backlog, List.of(Queue.values()));
    String text = who + " never returned" + (held.isEmpty() ? "" : " and blocked " + held);
    return of(text, "it was running", at, sources);
  }

  /** Ticks or promise jobs that keep adding more. */
  static Diagnosis starved(Scheduled last, Backlog backlog, Sources sources) {
    boolean ticks = last.queue() == Queue.NEXT_TICK;
    List<Queue> others = new ArrayList<>(List.of(Queue.values()));
    others.remove(last.queue());
    String held = list(backlog, others);
    String text =
        (ticks ? "the nextTick queue " : "the promise queue ")
            + (held.isEmpty() ? "never emptied" : "starved " + held);
    return of(text, "scheduled at", last.scheduledAt(), sources);
  }

  /**
   * A loop that turns as it should, and always has more to do.
   *
   * @param latest the last callback of a phase to be taken up
   */
  static Diagnosis alive(@Nullable Scheduled latest, Backlog backlog, Sources sources) {
    Handle handle = backlog.handleWithRef();
    if (handle != null) {
      return new Diagnosis("an open handle (" + handle.name() + ") kept the loop alive", null);
    }
    Event.Alive alive = backlog.keepsAlive();
    Scheduled culprit = alive != null && alive.callback() instanceof Scheduled due ? due : latest;
    if (culprit == null) {
      return new Diagnosis("the program had not begun", null);
    }
    String text =
        culprit.is(Kind.INTERVAL)
            ? "an interval of " + culprit.delay() + " ms was never cleared and kept the loop alive"
            : culprit.label() + " kept the loop alive";
    return of(text, "scheduled at", culprit.scheduledAt(), sources);
  }

  private static Diagnosis of(String text, String verb, @Nullable Place place, Sources sources) {
    return new Diagnosis(
        place == null ? text : text + "; " + verb + " " + Trace.describe(place, sources.all()),
        place);
  }

  private static String list(Backlog backlog, List<Queue> queues) {
    List<String> parts = new ArrayList<>();
    for (Queue queue : queues) {
      int count = backlog.of(queue).size();
      if (count > 0) {
        parts.add(count(count, noun(queue)));
      }
    }
    int last = parts.size() - 1;
    return last < 1
        ? String.join("", parts)
        : String.join(", ", parts.subList(0, last)) + " and " + parts.get(last);
  }

  private static String noun(Queue queue) {
    return switch (queue) {
      case NEXT_TICK -> "tick";
      case PROMISE -> "promise job";
      case TIMERS -> "timer";
      case IO -> "I/O callback";
      case CHECK -> "immediate";
      case CLOSE -> "close callback";
      case MAIN, HOOK -> "callback";
    };
  }

  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
