package dev.gyre.node.embed.local;

import dev.gyre.node.embed.calls.Call;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Java still expects of one runtime: answers to calls, and items of streams. */
final class Workload {
  /** Whoever removes a call from here decides what becomes of it. */
  final Set<Call<?>> waiting = ConcurrentHashMap.newKeySet();

  final Map<Call<?>, Errand> started = new ConcurrentHashMap<>();

  /** Those that were given up, and are not over until the loop has come round. */
  final Set<Call<?>> abandoned = ConcurrentHashMap.newKeySet();

  /** How many calls have missed their deadlines since the loop last came round. */
  final AtomicInteger overdue = new AtomicInteger();

  /** Those that Java has not cancelled, read to the end or forgotten. */
  final Set<Held> streams =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  Stream<Call<?>> unanswered() {
    return Stream.concat(waiting.stream(), started.keySet().stream())
        .filter(call -> !call.isDone());
  }

  private Stream<Call<?>> callsOf(Errand errand) {
    return started.keySet().stream().filter(call -> errand.equals(started.get(call)));
  }

  boolean isAwaited(Errand errand) {
    return callsOf(errand).anyMatch(call -> call.deadline != null);
  }

  /** Returns whether a call has used half of its time. */
  boolean isImpatient() {
    return overdue.get() > 0
        || unanswered()
            .anyMatch(call -> call.deadline != null && call.timeLeft().compareTo(call.age()) < 0);
  }

  /** Fails what is left of an errand. Returns false if nobody was waiting for it. */
  boolean blame(Errand errand, RuntimeException fault) {
    if (errand.fault == null) {
      errand.fault = fault;
    }
    boolean isHeard = false;
    for (Call<?> call : callsOf(errand).toList()) {
      isHeard |= call.fail(fault);
    }
    return isHeard;
  }

  /** Returns whether anything is expected that is not of this errand. */
  boolean hasMoreThan(@Nullable Errand errand) {
    return unanswered().anyMatch(call -> errand == null || !errand.equals(started.get(call)))
        || Stream.of(streams.toArray(new Held[0]))
            .anyMatch(
                each -> each.errand != errand && each.errand != null && !each.errand.hasGivenUp());
  }

  /**
   * Returns whether a retired runtime has no more to do. A stream that nobody reads and a promise
   * inside a result have no deadline, so they are given one.
   */
  boolean isFinished(Duration idle, Duration deadline) {
    return !hasMoreThan(null)
        || (idle.compareTo(deadline) > 0 && unanswered().allMatch(call -> call.deadline == null));
  }
}
