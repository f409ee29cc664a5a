package dev.gyre.trace.record;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Immediate;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.node.engine.realm.Purpose;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** The sorts of callback, each with its word in the format and its label for people. */
enum Kind {
  MAIN("main", "main script"),
  TICK("tick", "nextTick"),
  MICROTASK("microtask", "queueMicrotask"),
  THEN("then", "then"),
  CATCH("catch", "catch"),
  FINALLY("finally", "finally"),
  AWAIT("await", "await"),
  ADOPT("hop", "hop: call then() to follow a promise"),
  SETTLE("hop", "hop: settle the outer promise"),
  PASS_VALUE("hop", "hop: pass the value on"),
  PASS_REJECTION("hop", "hop: pass the rejection on"),
  AFTER_FINALLY("hop", "hop: restore the result after finally"),
  COLLECT("hop", "hop: collect a result"),
  ITERATE("hop", "hop: step an async iterator"),
  MODULE("hop", "hop: settle a module"),
  TIMEOUT("timeout", "setTimeout"),
  INTERVAL("interval", "setInterval"),
  OPERATION("operation", "operation"),
  EVENT("event", "I/O event"),
  IMMEDIATE("immediate", "setImmediate"),
  RESUME_DRAIN("resume", "resume the drain after a throw"),
  CLOSE("close", "handle closed"),
  HOOK("hook", "hook");

  private static final Set<String> PROMISE_METHODS =
      Set.of("then", "catch", "finally", "resolve", "reject");

  private static final Map<Purpose.Kind, Kind> OF_JOBS = new EnumMap<>(Purpose.Kind.class);

  static {
    for (Purpose.Kind job : Purpose.Kind.values()) {
      OF_JOBS.put(job, job == Purpose.Kind.CALLBACK ? MICROTASK : valueOf(job.name()));
    }
  }

  final String word;
  final String label;

  Kind(String word, String label) {
    this.word = word;
    this.label = label;
  }

  static Kind of(Task task, Purpose purpose) {
    return switch (task.queue()) {
      case MAIN -> MAIN;
      case NEXT_TICK -> TICK;
      case PROMISE -> requireNonNull(OF_JOBS.get(purpose.kind()));
      case TIMERS -> ((Timer) task).repeats() ? INTERVAL : TIMEOUT;
      case IO -> task instanceof Operation ? OPERATION : EVENT;
      case CHECK -> task.callback().equals(Immediate.RESUME_DRAIN) ? RESUME_DRAIN : IMMEDIATE;
      case CLOSE -> CLOSE;
      case HOOK -> HOOK;
    };
  }

  /** Returns whether someone hands over a function for it, as nobody does for a hop. */
  boolean callsAFunction() {
    return this == TICK || this == THEN || this == CATCH || this == AWAIT;
  }

  /** Returns whether naming {@code callee} would add nothing to the label. */
  boolean isPlainWith(String callee) {
    return this == RESUME_DRAIN || label.equals(callee) || PROMISE_METHODS.contains(callee);
  }
}
