package dev.gyre.node.embed;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What Java still expects of one runtime: answers to calls, and items for subscribers. */
final class Workload {
  private record Subscription(Errand errand, CompletableFuture<?> over) {}

  private final Set<Call<?>> calls = ConcurrentHashMap.newKeySet();
  private final Set<Subscription> subscriptions = ConcurrentHashMap.newKeySet();

  void add(Call<?> call) {
    calls.add(call);
  }

  void remove(Call<?> call) {
    calls.remove(call);
  }

  void addSubscription(Errand errand, CompletableFuture<?> over) {
    Subscription subscription = new Subscription(errand, over);
    subscriptions.add(subscription);
    var unused = over.thenRun(() -> subscriptions.remove(subscription));
  }

  int size() {
    return calls.size();
  }

  Stream<Call<?>> unanswered() {
    return calls.stream().filter(call -> !call.isDone());
  }

  /** Fails what is left of an errand. Returns false if nobody was waiting for it. */
  boolean blame(Errand errand, RuntimeException fault) {
    if (errand.fault == null) {
      errand.fault = fault;
    }
    boolean isHeard = false;
    for (Call<?> call : unanswered().filter(own -> own.errand == errand && own.started).toList()) {
      isHeard |= call.fail(fault);
    }
    return isHeard;
  }

  /** Returns a future for each piece of every other errand. */
  List<CompletableFuture<?>> beside(Errand errand) {
    return Stream.<CompletableFuture<?>>concat(
            unanswered().filter(call -> call.errand != errand),
            subscriptions.stream().filter(each -> each.errand() != errand).map(Subscription::over))
        .toList();
  }

  /** Returns the time until the last deadline, or {@code least} if that is longer. */
  Duration timeLeft(Duration least) {
    return Stream.concat(Stream.of(least), unanswered().map(Call::timeLeft))
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }
}
