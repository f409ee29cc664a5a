package dev.gyre.trace.record;

import dev.gyre.loop.Queue;
import dev.gyre.trace.Event;
import dev.gyre.trace.Trace;
import dev.gyre.trace.Trace.Place;
import dev.gyre.trace.summary.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says why a program had not ended when it was stopped. */
record Diagnosis(Backlog backlog, CallStack stack, Sources sources) {
  /** The reason, and the line to look at. */
  record Finding(String text, @Nullable Place place) {}

  /** A callback that does not return. */
  Finding blocked(Scheduled running) {
    String who = running.is(Kind.MAIN) ? "the main script" : "a callback (" + running.label() + ")";
    String held = list(List.of(Queue.values()));
    String text = who + " never returned" + (held.isEmpty() ? "" : " and blocked " + held);
    return of(text, "it was running", stack.lastPlace());
  }

  boolean isDraining() {
    return !backlog.of(Queue.NEXT_TICK).isEmpty() || !backlog.of(Queue.PROMISE).isEmpty();
  }

  /** Ticks or promise jobs that keep adding more. */
  Finding starved(Scheduled last) {
    boolean ticks = last.queue() == Queue.NEXT_TICK;
    List<Queue> others = new ArrayList<>(List.of(Queue.values()));
    others.remove(last.queue());
    String held = list(others);
    String text =
        (ticks ? "the nextTick queue " : "the promise queue ")
            + (held.isEmpty() ? "never emptied" : "starved " + held);
    return of(text, (ticks ? "the ticks" : "the jobs") + " are scheduled at", last.scheduledAt());
  }

  /**
   * A loop that turns as it should, and always has more to do.
   *
   * @param latest the last callback of a phase to be taken up
   */
  Finding alive(@Nullable Scheduled latest) {
    Event.Alive handle = backlog.handleWithRef();
    if (handle != null) {
      return of(
          "an open handle (" + handle.handle() + ") kept the loop alive",
          "opened at",
          handle.opened());
    }
    Event.Alive alive = backlog.keepsAlive();
    Scheduled culprit = alive != null && alive.callback() instanceof Scheduled due ? due : latest;
    if (culprit == null) {
      return new Finding("the program had not begun", null);
    }
    String text =
        culprit.is(Kind.INTERVAL)
            ? "an interval of " + culprit.delay() + " ms was never cleared and kept the loop alive"
            : culprit.label() + " kept the loop alive";
    return of(text, "scheduled at", culprit.scheduledAt());
  }

  private Finding of(String text, String verb, @Nullable Place place) {
    return new Finding(
        place == null ? text : text + "; " + verb + " " + Trace.describe(place, sources.all()),
        place);
  }

  private String list(List<Queue> queues) {
    List<String> parts = new ArrayList<>();
    for (Queue queue : queues) {
      List<Scheduled> held = backlog.of(queue);
      if (!held.isEmpty()) {
        parts.add(Words.count(held.size(), noun(queue)) + from(held));
      }
    }
    int last = parts.size() - 1;
    return last < 1
        ? String.join("", parts)
        : String.join(", ", parts.subList(0, last)) + " and " + parts.get(last);
  }

  /** Names the line of some callbacks, if they have one in common. */
  private String from(List<Scheduled> callbacks) {
    Place place = callbacks.get(0).scheduledAt();
    return place != null && callbacks.stream().allMatch(each -> place.equals(each.scheduledAt()))
        ? " (from " + Trace.describe(place, sources.all()) + ")"
        : "";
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
}
