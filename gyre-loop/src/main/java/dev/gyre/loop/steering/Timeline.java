package dev.gyre.loop.steering;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The moments at which a run looked at the clock, and what is known of them.
 *
 * <p>Trying every stall at every moment would take for ever, and most would change nothing. So no
 * moment has a fixed time. All that the loop ever learns is of the form "moment b is at least n ms
 * after moment a", and the timeline keeps one set of times that fits what has been learnt. To learn
 * the opposite of what those times say, it finds new ones: the earliest that fit, with as much of
 * the lateness as it can put down to slow I/O rather than to stalls, whose bound is tighter.
 */
final class Timeline {
  /** So many milliseconds after the moment with this index. Moment 0 is the start. */
  record Time(int moment, long offset) {
    Time plus(long millis) {
      return new Time(moment, offset + millis);
    }

    private long in(long[] times) {
      return times[moment] + offset;
    }
  }

  /**
   * One look at the clock.
   *
   * @param after when it would be with no delay: after the previous moment, and after any sleep
   * @param freeUntil set if it ends a wait for I/O, which may last until then
   * @param isHold whether it ends a sleep during which an operation was under way
   * @param followers the moments that cannot come sooner than an offset after this one
   */
  private record Moment(
      List<Time> after, @Nullable Time freeUntil, boolean isHold, List<Time> followers) {
    long undelayed(long[] times) {
      long latest = 0;
      for (Time time : after) {
        latest = Math.max(latest, time.in(times));
      }
      return latest;
    }

    /** Returns how long the loop slept past an operation that was under way. */
    long held(long[] times) {
      return isHold ? undelayed(times) - after.get(0).in(times) : 0;
    }
  }

  /** How many of the waits before a stall are tried as its cause. */
  private static final int WAITS_TRIED = 4;

  private final List<Moment> moments = new ArrayList<>();
  private final long stallBudget;
  private final long ioBudget;

  /** What was added to the run after its last moment. */
  private long heldSince;

  /** The earliest times that fit, whatever the budget. */
  private long[] earliest = new long[16];

  /** Times that fit, within the budget. */
  private long[] chosen = new long[16];

  Timeline(long stallBudget, long ioBudget) {
    this.stallBudget = stallBudget;
    this.ioBudget = ioBudget;
    add(List.of(), null, false);
  }

  int last() {
    return moments.size() - 1;
  }

  long millis(Time time) {
    return time.in(chosen);
  }

  void add(List<Time> after, @Nullable Time freeUntil, boolean isHold) {
    Moment moment = new Moment(after, freeUntil, isHold, new ArrayList<>(2));
    moments.add(moment);
    if (last() == chosen.length) {
      earliest = Arrays.copyOf(earliest, 2 * last());
      chosen = Arrays.copyOf(chosen, 2 * last());
    }
    earliest[last()] = moment.undelayed(earliest);
    chosen[last()] = moment.undelayed(chosen);
    for (Time time : after) {
      moments.get(time.moment()).followers().add(new Time(last(), time.offset()));
    }
  }

  /** Lets a moment that ends a wait for I/O come as late as {@code until}, or null for not late. */
  void excuse(int index, @Nullable Time until) {
    Moment moment = moments.get(index);
    moments.set(index, new Moment(moment.after(), until, moment.isHold(), moment.followers()));
  }

  /** Returns whether {@code earlier} could be no later than {@code later}. */
  boolean allows(Time earlier, Time later) {
    return timesWith(earlier, later) != null;
  }

  /** Learns that {@code earlier} is no later than {@code later}, which {@link #allows} it. */
  void learn(Time earlier, Time later) {
    if (millis(earlier) > millis(later)) {
      chosen = requireNonNull(timesWith(earlier, later));
    }
    push(earliest, earlier, later);
    link(earlier, later);
  }

  private List<Time> link(Time earlier, Time later) {
    List<Time> followers = moments.get(earlier.moment()).followers();
    followers.add(new Time(later.moment(), earlier.offset() - later.offset()));
    return followers;
  }

  private long @Nullable [] timesWith(Time earlier, Time later) {
    long[] times = earliest.clone();
    if (!push(times, earlier, later)) {
      return null;
    }
    long[] soonest = times;
    List<Time> linked = link(earlier, later);
    for (int moment = 1; moment <= last(); moment++) {
      if (stallAt(moment, times) > 0) {
        times = blameOnIo(moment, times);
      }
    }
    linked.remove(linked.size() - 1);
    return fits(times) ? times : fits(soonest) ? soonest : null;
  }

  /** Returns times in which earlier waits for I/O last longer, where that means less stalling. */
  private long[] blameOnIo(int stalled, long[] times) {
    long[] best = times;
    int tried = 0;
    for (int wait = stalled - 1; wait > 0 && tried < WAITS_TRIED; wait--) {
      Time limit = moments.get(wait).freeUntil();
      if (limit != null && stallAt(stalled, best) > 0) {
        tried++;
        long longer = Math.min(best[wait] + stallAt(stalled, best), limit.in(best));
        long[] trial = best.clone();
        if (push(trial, new Time(0, longer), new Time(wait, 0)) && stall(trial) < stall(best)) {
          best = trial;
        }
      }
    }
    return best;
  }

  /** Moves {@code later} up to {@code earlier}. Fails if that would move it, or the start, too. */
  private boolean push(long[] times, Time earlier, Time later) {
    ArrayDeque<Time> demands = new ArrayDeque<>();
    demands.add(new Time(later.moment(), earlier.in(times) - later.offset()));
    for (Time demand = demands.poll(); demand != null; demand = demands.poll()) {
      int moment = demand.moment();
      if (demand.offset() > times[moment]) {
        if (moment == earlier.moment() || moment == 0) {
          return false;
        }
        times[moment] = demand.offset();
        for (Time follower : moments.get(moment).followers()) {
          demands.add(follower.plus(times[moment]));
        }
      }
    }
    return true;
  }

  private long stallAt(int index, long[] times) {
    Moment moment = moments.get(index);
    long excused = moment.freeUntil() == null ? 0 : moment.freeUntil().in(times);
    return Math.max(0, times[index] - Math.max(moment.undelayed(times), excused));
  }

  private long stall(long[] times) {
    long total = 0;
    for (int moment = 1; moment <= last(); moment++) {
      total += stallAt(moment, times);
    }
    return total;
  }

  private boolean fits(long[] times) {
    return stall(times) <= stallBudget && ioLeft(times) >= 0;
  }

  /** Time that a wait for I/O took may also be a stall, so only a hold needs the bound on I/O. */
  private long ioLeft(long[] times) {
    long held = heldSince;
    long late = 0;
    for (int index = 1; index <= last(); index++) {
      held += moments.get(index).held(times);
      late += times[index] - moments.get(index).undelayed(times);
    }
    return Math.min(ioBudget - held, Math.max(ioBudget, stallBudget) - held - late);
  }

  long ioLeft() {
    return ioLeft(chosen);
  }

  /** Charges for a sleep past an operation, where there is no room for another moment. */
  void addHeld(long millis) {
    heldSince += millis;
  }

  long stallLeft() {
    long left = stallBudget - stall(chosen);
    return ioBudget < stallBudget ? left : Math.min(left, ioLeft());
  }

  /** Returns how late each late moment is, by its index. */
  Map<Integer, Long> delays() {
    Map<Integer, Long> delays = new LinkedHashMap<>();
    for (int moment = 1; moment <= last(); moment++) {
      long late = chosen[moment] - moments.get(moment).undelayed(chosen);
      if (late > 0) {
        delays.put(moment, late);
      }
    }
    return delays;
  }
}
