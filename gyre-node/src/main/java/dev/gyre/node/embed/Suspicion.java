package dev.gyre.node.embed;

import dev.gyre.node.budget.Threads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * Decides whether a loop that has kept someone waiting is stuck, or only busy with work that is
 * still wanted. A stuck one is stopped, and not unwound, since its modules may be half changed.
 */
final class Suspicion {
  /** How long a loop may stay in one turn before it can count as stuck. */
  static final Duration GRACE = Duration.ofSeconds(1);

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

  private final CompletableFuture<Boolean> settled = new CompletableFuture<>();
  private final JsRuntime runtime;
  private final long raisedAt = System.nanoTime();
  private final Duration patience;
  private volatile long turn;

  private Suspicion(JsRuntime runtime, Duration patience) {
    this.runtime = runtime;
    this.patience = patience;
    this.turn = runtime.load().turns();
  }

  /**
   * Returns a future that completes when the loop has come round, or has been stopped.
   *
   * @param patience how long to bear with work that no call has given up on, such as loading
   */
  static CompletableFuture<?> raise(JsRuntime runtime, Duration patience) {
    Suspicion suspicion = new Suspicion(runtime, patience);
    Future<?> firstLook = Threads.after(GRACE, suspicion::look);
    runtime.post(
        () -> {
          firstLook.cancel(false);
          suspicion.settled.complete(true);
        });
    return suspicion.settled;
  }

  private void look() {
    long before = turn;
    turn = runtime.load().turns();
    if (settled.isDone() || runtime.hasStopped()) {
      settled.complete(true);
    } else if (turn == before && isStuck()) {
      runtime.stop("its loop was stuck after a call's deadline or cancel");
      settled.complete(true);
    } else {
      var unused = Threads.after(turn == before ? BETWEEN_LOOKS : GRACE, this::look);
    }
  }

  /** Later calls have no say, or a steady flow of them would keep a stuck loop for ever. */
  private boolean isStuck() {
    Errand running = runtime.runningErrand();
    if (running != null && running.isAbandonedFor(GRACE)) {
      return true;
    }
    return System.nanoTime() - raisedAt >= patience.toNanos()
        && runtime
            .workload
            .unanswered()
            .noneMatch(
                call -> call.deadline != null && (call.started || call.madeAt - raisedAt <= 0));
  }
}
