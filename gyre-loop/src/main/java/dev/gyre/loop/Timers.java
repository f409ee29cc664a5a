package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.Deadline;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The timers phase.
 *
 * <p>Timers of one duration come due in the order they were armed, so each duration needs only a
 * linked list, where arming and cancelling take constant time. Only the lists are sorted:
 *
 * <pre>
 * schedule, by due time    list of each duration
 *   due 12  ------------>  10 ms:  a(12) - b(15) - e(21)
 *   due 14  ------------>   5 ms:  c(14) - d(16)
 * </pre>
 *
 * <p>A list runs all its due members before the next list is looked at. At time 20 the order above
 * is a, b, c, d, although c was due before b. Programs can see this, so it is kept.
 *
 * <p>Ticks and promise jobs drain before each timer but the first, and once more at the end. That
 * differs from draining after each timer in two ways, both Node's: a list takes its next place
 * before the ticks of its last timer run, and a throw starts the count again.
 */
final class Timers {
  private static final Duration LONGEST = Duration.ofDays(36_525);
  private static final long NANOS_PER_MILLI = 1_000_000;

  private enum Outcome {
    FINISHED,
    THREW,
    TOO_EARLY
  }

  private final Map<Long, TimerList> byDuration = new HashMap<>();
  private final TreeSet<TimerList> schedule = new TreeSet<>(this::compare);
  private final Leeway leeway = new Leeway(schedule);
  private final Clock clock;
  private final Dispatcher dispatcher;
  private final Microtasks microtasks;
  private TimerList lastUsed = new TimerList(this, 0);
  private @Nullable Timer running;
  private long sequence;
  private int armed;
  private int refs;

  Timers(Clock clock, Dispatcher dispatcher, Microtasks microtasks) {
    this.clock = clock;
    this.dispatcher = dispatcher;
    this.microtasks = microtasks;
  }

  /** Runs the timers that were due when the phase began. */
  void runDue() {
    dispatcher.enter(Phase.TIMERS);
    if (schedule.isEmpty()) {
      leeway.rest();
      return;
    }
    long began = clock.elapsed();
    long now = clock.order(began);
    if (!clock.hasDebt()) {
      leeway.rest();
      runLists(now, began);
      return;
    }
    runLists(leeway.isSpent(began, began - now * NANOS_PER_MILLI) ? settle(began) : now, began);
    leeway.phaseEnded(began, clock.elapsed());
  }

  /** Puts the clock and every timer on the true time, and returns the new order. */
  private long settle(long elapsed) {
    List<TimerList> lists = List.copyOf(schedule);
    schedule.clear();
    for (TimerList list : lists) {
      list.due = settled(list.due, list.notBefore, elapsed);
      for (Timer timer = list.first; timer != null; timer = timer.next) {
        timer.due = settled(timer.due, timer.notBefore, elapsed);
      }
      schedule.add(list);
    }
    clock.settle(elapsed);
    leeway.settled();
    return elapsed / NANOS_PER_MILLI;
  }

  /** Timers that are overdue all run now, so they may as well keep their order. */
  private static long settled(long due, long notBefore, long elapsed) {
    return notBefore <= elapsed
        ? Math.min(due, elapsed / NANOS_PER_MILLI)
        : notBefore / NANOS_PER_MILLI;
  }

  private void runLists(long now, long began) {
    if (!hasDueList(now)) {
      return;
    }
    announceDue(now);
    Outcome last = runList(schedule.first(), now, began);
    while (last != Outcome.TOO_EARLY && hasDueList(now)) {
      TimerList list = schedule.first();
      last =
          last == Outcome.THREW || microtasks.drain() ? runList(list, now, began) : Outcome.THREW;
    }
    microtasks.drain();
  }

  /** On a tie, the list that took its place first runs first. */
  private int compare(TimerList a, TimerList b) {
    if (a.sequence == b.sequence) {
      return 0;
    }
    boolean aIsFirst =
        a.sequence < b.sequence ? clock.notAfter(a.due, b.due) : !clock.notAfter(b.due, a.due);
    return aIsFirst ? -1 : 1;
  }

  private boolean isDue(Timer timer, long now) {
    return clock.notAfter(timer.due, now);
  }

  private boolean hasDueList(long now) {
    return !schedule.isEmpty() && clock.notAfter(schedule.first().due, now);
  }

  private Outcome runList(TimerList list, long now, long began) {
    boolean drainOwed = false;
    for (Timer timer = list.first; timer != null && isDue(timer, now); timer = list.first) {
      if (drainOwed) {
        if (!microtasks.drain()) {
          return Outcome.THREW;
        }
        // The drain may have cancelled or refreshed the timer, so look again.
        drainOwed = false;
      } else if (timer.notBefore > began && !clock.awaitTimer(timer.notBefore, began)) {
        list.notBefore = timer.notBefore;
        return Outcome.TOO_EARLY;
      } else {
        disarm(timer);
        running = timer;
        boolean returned = dispatcher.run(timer);
        running = null;
        if (!returned) {
          return Outcome.THREW;
        }
        drainOwed = true;
      }
    }
    reschedule(list);
    return Outcome.FINISHED;
  }

  /** Gives the list the place of its first timer, or drops it if it has none. */
  private void reschedule(TimerList list) {
    if (list.isScheduled()) {
      schedule.remove(list);
      list.sequence = 0;
    }
    Timer first = list.first;
    if (first == null) {
      byDuration.remove(list.millis, list);
      return;
    }
    list.due = first.due;
    list.notBefore = first.notBefore;
    list.sequence = ++sequence;
    schedule.add(list);
    leeway.placed(list);
  }

  Timer add(Runnable callback, Duration delay, boolean repeats) {
    if (delay.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException("A timer's delay is at most 100 years, not " + delay);
    }
    long millis = delay.isNegative() ? 1 : Math.max(1, delay.toMillis());
    requireNonNull(callback, "callback");
    Timer timer = new Timer(listOf(millis), callback, repeats);
    arm(timer);
    return timer;
  }

  /** Returns a delay that a timer can take. */
  static long bounded(long nanos) {
    return Math.min(Math.max(0, nanos), LONGEST.toNanos());
  }

  static long millisAtLeast(long nanos) {
    return (nanos + NANOS_PER_MILLI - 1) / NANOS_PER_MILLI;
  }

  /** As {@link #addAt}, for a time that is counted from now. */
  Timer addAfter(Runnable callback, long nanos) {
    long elapsed = clock.elapsed();
    long delay = bounded(nanos);
    return addAt(callback, clock.order(elapsed) + millisAtLeast(delay), elapsed + delay);
  }

  /**
   * Adds a timer in a list of its own, so that it runs strictly by its due time, as Java's
   * executors promise and Node's timers do not.
   */
  Timer addAt(Runnable callback, long due, long notBefore) {
    TimerList list = new TimerList(this, millisAtLeast(bounded(notBefore - clock.elapsed())));
    Timer timer = new Timer(list, callback, false);
    timer.due = due;
    timer.notBefore = notBefore;
    list.append(timer);
    reschedule(list);
    armed++;
    refs++;
    dispatcher.waiting(timer);
    return timer;
  }

  /** Returns the scheduled list of a duration, or else a new one. */
  private TimerList listOf(long millis) {
    if (lastUsed.millis != millis || !lastUsed.isScheduled()) {
      TimerList list = byDuration.get(millis);
      lastUsed = list != null ? list : new TimerList(this, millis);
    }
    return lastUsed;
  }

  void arm(Timer timer) {
    long elapsed = clock.elapsed();
    arm(timer, elapsed, clock.order(elapsed));
  }

  void arm(Timer timer, long elapsed, long order) {
    if (disarm(timer)) {
      dispatcher.cancelled(timer);
    }
    TimerList list = timer.list.isScheduled() ? timer.list : listOf(timer.list.millis);
    timer.due = order + list.millis;
    timer.notBefore = elapsed + list.millis * NANOS_PER_MILLI;
    list.append(timer);
    if (!list.isScheduled()) {
      byDuration.put(list.millis, list);
      reschedule(list);
    }
    armed++;
    if (timer.ref) {
      refs++;
    }
    dispatcher.waiting(timer);
  }

  void cancel(Timer timer) {
    // A timer that cancels itself has left its list, but may still be the last to have used it.
    TimerList list = timer.running ? byDuration.get(timer.list.millis) : null;
    if (disarm(timer)) {
      list = timer.list;
      dispatcher.cancelled(timer);
    }
    // An unref'd timer is usually an idle timeout about to be armed again, so its list stays.
    if (list != null && list.first == null && timer.ref) {
      reschedule(list);
    }
  }

  private boolean disarm(Timer timer) {
    if (!timer.list.holds(timer)) {
      return false;
    }
    timer.list.remove(timer);
    armed--;
    if (timer.ref) {
      refs--;
    }
    return true;
  }

  void setRef(Timer timer, boolean ref) {
    checkThread();
    if (timer.ref != ref && timer.list.holds(timer)) {
      refs += ref ? 1 : -1;
    }
    timer.ref = ref;
  }

  /** Tells the observer which timers have come due. */
  void announceDue(long now) {
    if (!dispatcher.isObserved()) {
      return;
    }
    for (TimerList list : schedule) {
      if (!clock.notAfter(list.due, now)) {
        break;
      }
      for (Timer timer = list.unannounced; timer != null && isDue(timer, now); timer = timer.next) {
        list.unannounced = timer.next;
        dispatcher.enqueued(timer);
      }
    }
  }

  @Nullable Deadline nextDeadline() {
    if (schedule.isEmpty()) {
      return null;
    }
    TimerList list = schedule.first();
    return new Deadline(
        list.due, list.notBefore, clock.hasDebt() ? leeway.nextLook() : Long.MAX_VALUE);
  }

  int size() {
    return armed;
  }

  /** Counts the ref'd timers, of which one may be running and so in no list. */
  int refs() {
    Timer timer = running;
    return refs + (timer != null && timer.ref && !timer.cancelled && !timer.isArmed() ? 1 : 0);
  }

  boolean hasRefs() {
    return refs > 0;
  }

  Clock clock() {
    return clock;
  }

  void checkThread() {
    dispatcher.checkThread();
  }
}
