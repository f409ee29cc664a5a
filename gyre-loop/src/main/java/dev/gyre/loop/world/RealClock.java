package dev.gyre.loop.world;

import java.time.Instant;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The machine's clock, less the JVM's warm-up.
 *
 * <p>Code that runs for the first time takes some fifty times longer here than on Node. Charged in
 * full, the first regular expression between {@code setTimeout(a, 20)} and {@code setTimeout(b, 0)}
 * would put {@code a} first. So while the JVM is cold, each stretch of computing between two looks
 * at the clock is charged to the order of timers at a discount. These still count in full:
 *
 * <ul>
 *   <li>the first microseconds of a stretch, so a loop that turns quickly keeps time;
 *   <li>whatever is left of a stretch that is too long to be warm-up;
 *   <li>the time between two of the program's own readings, as in a busy-wait;
 *   <li>the time that the loop sleeps.
 * </ul>
 *
 * <p>{@link #warmUp Loading} is not charged at all, cold or warm. Nor is the start of the stretch
 * that follows it, in which what was loaded runs for the first time.
 *
 * <p>When the loop has nothing else to do and its next timer is truly due, the order catches up.
 * Otherwise the loop decides when to {@link #settle}.
 */
final class RealClock implements Clock {
  private static final long MILLI = 1_000_000;
  private static final long COLD_FOR = 3_000 * MILLI;
  private static final long COLD_SLOWDOWN = 50;
  private static final long CHARGED_IN_FULL = 10_000;
  private static final long MOST_FORGIVEN_AT_ONCE = 400 * MILLI;
  private static final long LONGEST_FIRST_USE = 100 * MILLI;

  /** Timers armed this close together still run in one phase once the JVM is warm. */
  private static final long PATIENCE = 100_000;

  private static final long COLD_PATIENCE = 20 * MILLI;

  private final Instant origin = Instant.now();
  private final LongSupplier nanoTime;
  private final LongConsumer park;
  private final long start;
  private final boolean discounts;

  /** How much more computing there is to do before the JVM counts as warm. */
  private long coldLeft;

  /** The true time up to which {@link #charged} is reckoned. */
  private long reckoned;

  private long charged;
  private boolean hasDebt;

  /** How much may still be forgiven as the first use of what was just loaded. */
  private long firstUseLeft;

  /** Set from the program's first reading until the loop sleeps: true time less charged time. */
  private long watchedLag;

  private boolean watched;

  RealClock(boolean discounts, LongSupplier nanoTime, LongConsumer park) {
    this.park = park;
    this.nanoTime = nanoTime;
    this.start = nanoTime.getAsLong();
    this.discounts = discounts;
    this.coldLeft = discounts ? COLD_FOR : 0;
  }

  @Override
  public long elapsed() {
    return nanoTime.getAsLong() - start;
  }

  @Override
  public long order(long elapsed) {
    chargeComputing(elapsed);
    return charged / MILLI;
  }

  private void chargeComputing(long elapsed) {
    long stretch = elapsed - reckoned;
    reckoned = elapsed;
    long firstUse = Math.min(stretch, firstUseLeft);
    firstUseLeft = 0;
    hasDebt |= firstUse > 0;
    stretch -= firstUse;
    if (isCold()) {
      coldLeft -= stretch;
      long discount = Math.max(0, stretch - CHARGED_IN_FULL - stretch / COLD_SLOWDOWN);
      stretch -= Math.min(discount, MOST_FORGIVEN_AT_ONCE);
      hasDebt |= discount > 0;
    }
    charged += stretch;
  }

  @Override
  public long read() {
    long elapsed = elapsed();
    chargeComputing(elapsed);
    if (watched) {
      charged = Math.max(charged, elapsed - watchedLag);
    }
    watched = true;
    watchedLag = elapsed - charged;
    return elapsed;
  }

  @Override
  public Instant readDate() {
    // The date is taken between two readings, so no span between two dates goes uncharged.
    read();
    Instant date = Instant.now();
    read();
    return date;
  }

  @Override
  public Instant origin() {
    return origin;
  }

  @Override
  public long mainScriptEnded() {
    if (isCold()) {
      charged += MILLI;
    }
    return order(elapsed());
  }

  @Override
  public boolean awaitTimer(long notBefore, long phaseBegan) {
    if (notBefore - phaseBegan > (isCold() ? COLD_PATIENCE : PATIENCE)) {
      return elapsed() >= notBefore;
    }
    chargeComputing(elapsed());
    for (long left = notBefore - elapsed(); left > 0; left = notBefore - elapsed()) {
      park.accept(left);
    }
    if (isCold()) {
      forgive();
    }
    return true;
  }

  @Override
  public boolean hasDebt() {
    return hasDebt;
  }

  @Override
  public void settle(long elapsed) {
    watchedLag -= elapsed - charged;
    charged = elapsed;
    hasDebt = false;
  }

  @Override
  public <T extends @Nullable Object> T warmUp(Supplier<T> work) {
    try {
      return leaveOut(work);
    } finally {
      firstUseLeft = discounts ? LONGEST_FIRST_USE : 0;
    }
  }

  @Override
  public <T extends @Nullable Object> T leaveOut(Supplier<T> work) {
    if (!discounts) {
      return work.get();
    }
    chargeComputing(elapsed());
    try {
      return work.get();
    } finally {
      forgive();
    }
  }

  /** Leaves out the time since the clock was last reckoned. */
  private void forgive() {
    long elapsed = elapsed();
    watchedLag += elapsed - reckoned;
    reckoned = elapsed;
    hasDebt = true;
  }

  boolean isCold() {
    return coldLeft > 0;
  }

  /**
   * Begins a sleep, and returns the true time at which it must end for {@code timer}.
   *
   * @param racing whether work is under way that might finish first, given the timer's full delay
   */
  long sleepFor(Deadline timer, boolean racing) {
    sleep();
    long inOrder = reckoned + timer.order() * MILLI - charged;
    return racing ? Math.max(inOrder, timer.elapsed()) : timer.elapsed();
  }

  /** Begins a sleep that no timer will end. */
  void sleep() {
    chargeComputing(elapsed());
    watched = false;
  }

  /** Ends a sleep that something other than a timer ended. */
  void woke() {
    long elapsed = elapsed();
    charged += elapsed - reckoned;
    reckoned = elapsed;
  }

  /** Ends a sleep that lasted until {@code timer}. Busy compiler threads can make it overrun. */
  void wokeFor(Deadline timer) {
    if (isCold()) {
      forgive();
    } else {
      woke();
    }
    charged = Math.max(charged, timer.order() * MILLI);
  }
}
