package dev.gyre.node.embed.local;

import dev.gyre.loop.Load;
import dev.gyre.node.budget.Cut;
import dev.gyre.node.budget.HeapShare;
import dev.gyre.node.budget.Pace;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.JsException;
import dev.gyre.node.engine.inspector.Pauses;
import dev.gyre.node.engine.realm.Agent;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.kernel.Host;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks at one loop from outside, and frees it from code that nobody wants or that hoards memory.
 *
 * <p>It first throws an error into that code, so that its {@code finally} blocks run. Code that
 * goes on is cut off, with the ticks and promise jobs that it has queued. Either way its modules
 * may be left half changed, so a pool's runtime then retires. The other calls on it go on.
 */
final class Watch {
  private static final long LOOK_MILLIS = 20;
  private static final long MILLI = 1_000_000;

  /** How long any code may hold the loop. */
  private static final long GRACE = 1000 * MILLI;

  /** A longer time between looks was a pause of the whole JVM's. */
  private static final long LONGEST_GAP = 200 * MILLI;

  private static final long BETWEEN_BLOWS = 200 * MILLI;
  private static final int CATCHABLE_BLOWS = 2;

  /** A blow can let the loop turn, so the count outlasts a turn, by this long. */
  private static final long FORGIVEN = 3 * GRACE;

  /** How often a hoarder that has not let go is hit again, before its runtime is stopped. */
  private static final int CHANCES = 3;

  /** How long code that is in Java, and so out of reach, may take to come out. */
  private static final long LAST_RESORT = 10_000 * MILLI;

  /** The share of its heap limit at which a pool replaces a runtime, before a call need fail. */
  private static final double HEAVY = 0.8;

  private static final String BUILT_INS = "node:internal/kernel/builtins";
  private static final String UNCAUGHT = "node:internal/process/uncaught";

  private final LocalRunner runner;
  private final Bridge bridge;
  private final Host host;
  private final HeapShare heap;
  private final Thread thread = Thread.currentThread();

  /** How long each errand has been seen to hold the loop in this turn. */
  private final Map<Errand, Long> held = new HashMap<>();

  private long turn = -1;
  private long lookedAt = System.nanoTime();
  private long struckAt = lookedAt;
  private volatile boolean isStriking;

  /** Who was last hit, when, and how often in a row. Only the loop uses these three. */
  private @Nullable Errand lastHit;

  private long hitAt;
  private int blows;

  /** Who was last blamed for the heap, until it is light again. Only the loop uses these three. */
  private @Nullable Errand hoarder;

  private boolean hasHitHoarder;
  private int chances;

  /** Making the error runs JavaScript, while the hoard is still on the stack. */
  private boolean isRaising;

  private Watch(LocalRunner runner, Bridge bridge) {
    this.runner = runner;
    this.bridge = bridge;
    this.host = bridge.host;
    List<Object> roots = List.of(host, host.loop(), bridge.held);
    heap = new HeapShare(host.realm().agent(), runner.setup.limits().heap(), roots, this::weighed);
  }

  static void over(LocalRunner runner, Bridge bridge) {
    bridge.host.supervisor().lookEvery(LOOK_MILLIS, new Watch(runner, bridge)::look);
    bridge.host.onEachChild(child -> overChild(runner, child));
  }

  /** A worker has a heap limit of its own, at which it ends. */
  private static void overChild(LocalRunner runner, Host child) {
    Errand errand = runner.newErrand(null);
    Pace.serve(() -> errand);
    HeapShare heap =
        new HeapShare(
            child.realm().agent(),
            runner.setup.limits().heap(),
            List.of(child, child.loop()),
            share -> {
              if (share > 1) {
                throw child.supervisor().stopNow(Stop.Reason.HEAP);
              }
            });
    child.supervisor().lookEvery(LOOK_MILLIS, () -> heap.look(child.loop().load()));
  }

  private void look() {
    long now = System.nanoTime();
    long gap = Math.min(LONGEST_GAP, now - lookedAt);
    lookedAt = now;
    runner.leaveIfFinished();
    Load load = host.loop().load();
    boolean isNewTurn = load.isWaiting() || load.turns() != turn;
    turn = load.turns();
    Errand running = runner.runningErrand();
    running.allocated.addAndGet(heap.look(load));
    if (isNewTurn) {
      held.clear();
      struckAt = now - BETWEEN_BLOWS;
    }
    if (load.isWaiting() || Pauses.isUnderWay()) {
      return;
    }
    boolean isStuck = held.merge(running, isNewTurn ? 0 : gap, Long::sum) >= GRACE;
    if (running.isDoomed || (isStuck && !isWanted(running) && !isLoadingCode())) {
      strike(running, now);
    } else if (running.isAbandoned && running.lingerFor(gap) >= GRACE) {
      discourage(running, now);
    }
  }

  /**
   * An abandoned call computes on, a little in each turn. It may by now be doing work that others
   * share, such as a server's, so it is struck only when no call could miss that.
   */
  private void discourage(Errand errand, long now) {
    if (runner.setup.isPooled()) {
      Threads.soon(() -> runner.retire("a call that was given up kept it busy"));
    } else if (runner.outstandingCalls() == 0) {
      strike(errand, now);
    }
  }

  /** On a cold JVM that can take a second, and a new runtime would only begin it again. */
  private boolean isLoadingCode() {
    return Stream.of(thread.getStackTrace())
        .anyMatch(
            at ->
                at.getClassName().equals(Host.class.getName())
                    && at.getMethodName().equals("load"));
  }

  private boolean isWanted(Errand errand) {
    Long loadsUntil = errand.loadsUntil;
    return !errand.isAbandoned
        && ((loadsUntil != null && System.nanoTime() - loadsUntil < 0)
            || runner.workload.isAwaited(errand)
            || !runner.workload.isImpatient());
  }

  private void strike(Errand errand, long now) {
    if (runner.setup.isPooled() && !runner.retired().isDone()) {
      Threads.soon(() -> runner.retire("its loop was stuck"));
    }
    if (!isStriking && now - struckAt >= BETWEEN_BLOWS) {
      isStriking = true;
      struckAt = now;
      host.realm().agent().interrupt(() -> hit(errand));
    } else if (isStriking && now - struckAt >= LAST_RESORT) {
      Threads.soon(() -> runner.stop("its loop was stuck after a call's deadline or cancel"));
    } else if (isStriking && now - struckAt >= BETWEEN_BLOWS) {
      runner.interruptHostCode();
      interruptMatch();
    }
  }

  /** The lock keeps the interrupt from coming after the hit, where it would end the whole loop. */
  private synchronized void interruptMatch() {
    if (isStriking && Steering.isMatching(thread)) {
      thread.interrupt();
    }
  }

  /** Runs inside the JavaScript that holds the loop, which may be another errand's by now. */
  private void hit(Errand errand) {
    synchronized (this) {
      isStriking = false;
      Thread.interrupted();
    }
    // A built-in that was cut off while it loaded would be broken for every later call.
    if (!errand.equals(runner.runningErrand()) || Steering.isInside(BUILT_INS)) {
      return;
    }
    if (errand.equals(hoarder)) {
      // Once it has unwound, it shows whether it kept the memory anywhere else.
      runner.post(
          () -> {
            hasHitHoarder = true;
            heap.weighSoon();
            Agent.heedInterrupts();
          });
    }
    long now = System.nanoTime();
    blows = errand.equals(lastHit) && now - hitAt < FORGIVEN ? blows + 1 : 1;
    lastHit = errand;
    hitAt = now;
    // An error within the handling of another would end the program.
    if (blows > CATCHABLE_BLOWS || Steering.isInside(UNCAUGHT)) {
      host.loop().cancelMicrotasks(bridge.errands::isOfCurrent);
      throw new Cut();
    }
    isRaising = true;
    try {
      raiseIn(errand);
    } finally {
      isRaising = false;
    }
  }

  private void raiseIn(Errand errand) {
    bridge.raise(
        errand.isDoomed && errand.fault instanceof JsException limit
            ? limit
            : new JsException(
                "Error",
                "The script was interrupted: it held the event loop, and no call was waiting for it",
                "ERR_SCRIPT_EXECUTION_INTERRUPTED",
                null,
                Map.of(),
                null));
  }

  /** Runs inside the JavaScript that is running. */
  private void weighed(double share) {
    if (isRaising) {
      return;
    }
    long limit = runner.setup.limits().heap();
    String reason = "more memory than the host's heapLimit of " + (limit >> 20) + " MB allows";
    if (share > HEAVY && runner.setup.isPooled()) {
      runner.retire("it held nearly as much memory as the host's heapLimit allows");
    }
    if (share <= 1) {
      hoarder = null;
      return;
    }
    Errand heaviest =
        Stream.concat(Stream.of(runner.runningErrand()), runner.workload.started.values().stream())
            .max(Comparator.comparingLong(errand -> errand.allocated.get()))
            .orElseThrow();
    boolean isKnown = heaviest.allocated.get() > limit / 16;
    boolean isFarOver = share > HeapShare.FAR_OVER;
    if (hoarder == null && (isKnown || isFarOver)) {
      // A few looks may all have fallen between a quick hoarder's promise jobs.
      hoarder = isKnown ? heaviest : runner.runningErrand();
      hasHitHoarder = false;
      chances = CHANCES;
      runner.doom(hoarder, "ERR_HEAP_LIMIT", "The script holds " + reason);
      hit(hoarder);
    } else if (isFarOver && hoarder != null && !hasHitHoarder && chances-- > 0) {
      hit(hoarder);
    } else if (isFarOver) {
      runner.stop("it held " + reason, Stop.Reason.HEAP);
      throw host.supervisor().stopNow(Stop.Reason.HEAP);
    } else if (hoarder == null || hasHitHoarder) {
      runner.retire("it held " + reason);
    }
  }
}
