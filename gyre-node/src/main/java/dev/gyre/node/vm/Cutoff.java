package dev.gyre.node.vm;

import dev.gyre.loop.world.Clock;
import dev.gyre.node.budget.Threads;
import dev.gyre.node.engine.realm.Agent;
import dev.gyre.node.engine.realm.Steering;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ends one run of a script from outside. As an exception, it passes every catch and finally. */
final class Cutoff extends RuntimeException {
  /** Why a script was cut off. */
  enum Cause {
    TIMEOUT,
    SIGINT
  }

  /** How far past its timeout a script may run, for the JVM's warm-up or for being watched. */
  private static final long REAL_GRACE_MILLIS = 250;

  private static final long VIRTUAL_GRACE_MILLIS = 1000;
  private static final long LOOK_EVERY_MILLIS = 10;

  private final Agent agent;
  private Future<?> nextLook = CompletableFuture.completedFuture(null);
  private Future<?> latest = nextLook;
  private volatile boolean hasEnded;
  private volatile boolean isCut;
  private volatile Cause cause = Cause.TIMEOUT;
  private Runnable lastLook = () -> {};

  Cutoff(Agent agent) {
    super(null, null, false, false);
    this.agent = agent;
  }

  /** Returns what the script gives, or else a {@link Cause}. */
  Object run(Supplier<Object> script) {
    Runnable restore = agent.saveAsyncContext();
    try {
      Object result = script.get();
      lastLook.run();
      return result;
    } catch (RuntimeException thrown) {
      if (!equals(thrown) && !(isCut && Steering.endsAMatch(thrown))) {
        throw thrown;
      }
      restore.run();
      return cause;
    } finally {
      hasEnded = true;
      nextLook.cancel(false);
      latest.cancel(false);
    }
  }

  /**
   * Counts the time as the loop does for timers. Virtual time passes only while a script reads the
   * clock, so real time bounds it as well.
   */
  void setTimeout(long millis, Clock clock, boolean isReal) {
    LongSupplier now =
        isReal ? () -> clock.order(clock.elapsed()) : () -> clock.elapsed() / 1_000_000;
    long due = now.getAsLong() + millis;
    long grace = isReal ? REAL_GRACE_MILLIS : VIRTUAL_GRACE_MILLIS;
    latest = Threads.after(Duration.ofMillis(millis + grace), () -> cut(Cause.TIMEOUT));
    if (!isReal) {
      lastLook =
          () -> {
            if (now.getAsLong() > due) {
              throw this;
            }
          };
    }
    lookAfter(
        isReal ? millis : LOOK_EVERY_MILLIS, () -> now.getAsLong() > due ? Cause.TIMEOUT : null);
  }

  /** Any thread may call this. */
  void cut(Cause why) {
    cause = why;
    isCut = true;
    agent.interrupt(() -> look(() -> why));
    if (!hasEnded) {
      agent.endMatch();
    }
  }

  private void lookAfter(long millis, Supplier<@Nullable Cause> verdict) {
    nextLook = Threads.after(Duration.ofMillis(millis), () -> agent.interrupt(() -> look(verdict)));
  }

  /** A built-in that was cut off as it loaded would stay half made. */
  private void look(Supplier<@Nullable Cause> verdict) {
    if (hasEnded) {
      return;
    }
    Cause found = verdict.get();
    if (found == null || Steering.isInside("node:internal/kernel/builtins")) {
      lookAfter(LOOK_EVERY_MILLIS, verdict);
      return;
    }
    cause = found;
    throw this;
  }
}
