package dev.gyre.loop.search;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.search.Pool.Wait;
import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.Deadline;
import dev.gyre.loop.world.Footprint;
import dev.gyre.loop.world.Work;
import dev.gyre.loop.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A virtual world that follows one schedule. With no departures it does exactly what {@link
 * dev.gyre.loop.world.VirtualWorld} does, except that a loop with nothing to wait for but another
 * thread throws {@link NeverEnds}.
 */
public final class ScheduledWorld implements World {
  /** Ends a run that can only repeat what another has done or will do. */
  static final class Repeats extends RuntimeException {
    Repeats() {
      super(null, null, false, false);
    }
  }

  final Choices choices;
  final MomentClock clock;
  final Pool pool;
  final List<Delay> delays = new ArrayList<>();

  private final Names names;
  private final Set<Long> states = new HashSet<>();
  private Consumer<Delay> listener = delay -> {};
  private Duration latestArrival = Duration.ZERO;
  private BooleanSupplier limitsArrivals = () -> false;
  private int polls;

  /** A world for a search. */
  ScheduledWorld(Chooser chooser, Bounds bounds) {
    names = new Names(bounds.callbacks());
    choices = new Choices(chooser);
    clock = new OpenClock(bounds.stall().toMillis(), choices, names);
    pool = new Pool(choices, names, delay -> {});
  }

  ScheduledWorld(Schedule schedule, long mostCallbacks) {
    names = new Names(mostCallbacks);
    int[] position = {0};
    Set<Integer> departures = Set.copyOf(schedule.departures());
    choices = new Choices((choice, name) -> departures.contains(++position[0]));
    clock = new ReplayClock(schedule.delays(), choices, names, this::tell);
    pool = new Pool(choices, names, this::tell);
  }

  /** Returns a world that replays {@code schedule}. */
  public static ScheduledWorld replaying(Schedule schedule) {
    return new ScheduledWorld(schedule, Long.MAX_VALUE);
  }

  /**
   * Returns what a {@link Subject} must give to {@link EventLoop#observe} before it schedules
   * anything. A replay works without it.
   */
  public Observer observer() {
    return names;
  }

  /** Has a replay tell {@code next} of each delay at the point where it happens. */
  public void onDelay(Consumer<Delay> next) {
    listener = next;
  }

  /**
   * Keeps a search from making socket data as late as {@code limit}, whenever {@code applies} says
   * so. A replay follows its schedule regardless.
   */
  public void limitArrivals(Duration limit, BooleanSupplier applies) {
    latestArrival = limit;
    limitsArrivals = applies;
  }

  /** Returns whether it follows a fixed schedule, rather than one that a search is making up. */
  public boolean isReplay() {
    return clock instanceof ReplayClock;
  }

  /**
   * Returns the time for a record that the program may never look at, such as a file's.
   *
   * @param name the same for this record in every schedule
   */
  public Instant timestamp(long name) {
    long nanos = clock.elapsed();
    return clock.origin().plusNanos(clock.readings.named(name, nanos, nanos));
  }

  /** Returns the place in a source of random numbers of the callback that has just begun. */
  public Draws drawsFrom(int source) {
    return new Draws(clock.readings, Names.mix(~names.latest(), source));
  }

  private void tell(Delay delay) {
    delays.add(delay);
    listener.accept(delay);
  }

  @Override
  public Clock clock() {
    return clock;
  }

  @Override
  public void submit(Work work) {
    pool.submit((Operation<?>) work, clock.elapsed());
  }

  @Override
  public void beforeBlockingCall(Footprint footprint) {
    pool.beforeEffect(footprint, names.next(), null);
  }

  @Override
  public void poll(boolean mayWait, @Nullable Deadline nextTimer, Events events) {
    names.checkLimit();
    endIfRepeating();
    Wait wait = mayWait ? waitFor(nextTimer) : Wait.NONE;
    if (wait == Wait.FOR_EVER && pool.isEmpty()) {
      throw new NeverEnds("a handle keeps the loop alive, and nothing is left that could close it");
    }
    List<Operation<?>> delivered = pool.poll(wait);
    clock.polled(wait, nextTimer, delivered.isEmpty() ? null : delivered.get(0));
    delivered.forEach(events::finished);
  }

  private Wait waitFor(@Nullable Deadline timer) {
    if (timer == null) {
      return Wait.FOR_EVER;
    }
    boolean isTooLong =
        !isReplay()
            && pool.hasArrivalSentBy(timer.elapsed() - latestArrival.toNanos())
            && limitsArrivals.getAsBoolean();
    return isTooLong ? Wait.TOO_LONG : Wait.FOR_A_TIMER;
  }

  private void endIfRepeating() {
    if (clock instanceof OpenClock open && !open.isSpent() && ++polls <= Choices.MOST) {
      long state = Names.mix(Names.mix(names.history(), pool.state()), open.learnt());
      // A turn in which nothing ran leaves the state as it was.
      if (states.add(state) && !choices.goesOnFrom(state, polls)) {
        throw new Repeats();
      }
    }
  }

  /** Returns whether the run was too long for all its choices to be offered. */
  boolean wasTooLong() {
    return choices.isSpent()
        || pool.cutAHoldShort
        || (clock instanceof OpenClock open && open.isSpent());
  }

  /** Returns the schedule that a search's run turned out to follow. */
  Schedule schedule() {
    return new Schedule(choices.positions, ((OpenClock) clock).delays());
  }

  @Override
  public void wakeUp() {}

  @Override
  public void close() {}
}
