package dev.gyre.loop.world;

import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A loop's time. Only the loop's thread may use it.
 *
 * <p>It has two scales. {@link #elapsed} is the true time, by which no timer fires early. {@link
 * #order} decides which timers are due, and may leave out time that Node would not have spent. What
 * it leaves out is a debt, which the loop settles before it makes a timer more than a little late.
 */
public interface Clock {
  /** Returns the nanoseconds since the clock began. Looking changes nothing, and any thread may. */
  long elapsed();

  /** Returns the whole milliseconds that order timers, given a fresh value of {@link #elapsed}. */
  long order(long elapsed);

  /** Returns {@link #elapsed} to the program, which may be spinning until it changes. */
  long read();

  /** Returns the date and time to the program, as {@link #read} does. */
  Instant readDate();

  /** Returns the date and time at which the clock began. */
  Instant origin();

  /**
   * Compares two values of {@link #order}, either of which may have had a delay added. The loop
   * compares them in no other way, so that a search can leave time open until it matters.
   */
  default boolean notAfter(long time, long other) {
    return time <= other;
  }

  /**
   * Charges for the main script, which on Node all but always outlasts a 1 ms timer, and returns
   * the {@link #order} that follows.
   */
  long mainScriptEnded();

  /**
   * Waits for a timer that is due by {@link #order} but not yet by {@link #elapsed}.
   *
   * @return false if that would hold up the phase too long, so that the timer must take a later
   *     turn
   */
  boolean awaitTimer(long notBefore, long phaseBegan);

  /** Returns whether {@link #order} has left out any time since it was last settled. */
  default boolean hasDebt() {
    return false;
  }

  /**
   * Makes {@link #order} the true time, given the {@link #elapsed} that it was last asked about.
   */
  default void settle(long elapsed) {}

  /** Runs a tool's own work, such as a recorder's, which must not make a timer due. */
  default <T extends @Nullable Object> T leaveOut(Supplier<T> work) {
    return work.get();
  }

  /** Loads code. Neither that nor its first use is charged to the order of timers. */
  default <T extends @Nullable Object> T warmUp(Supplier<T> work) {
    return work.get();
  }
}
