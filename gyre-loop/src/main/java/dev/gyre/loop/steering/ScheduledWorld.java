package dev.gyre.loop.steering;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Task;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.steering.Pool.Wait;
import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.Deadline;
import dev.gyre.loop.world.Footprint;
import dev.gyre.loop.world.Work;
import dev.gyre.loop.world.World;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A virtual world that follows one schedule. With no departures it does exactly what {@link
 * dev.gyre.loop.world.VirtualWorld} does, except that a loop with nothing to wait for but another
 * thread throws {@link NeverEnds}.
 */
public final class ScheduledWorld implements World, Witness, Referee {
  /** Ends a run that can only repeat what another has done or will do. */
  public static final class Repeats extends RuntimeException {
    Repeats() {
      super(null, null, false, false);
    }
  }

  final Choices choices;
  final MomentClock clock;
  final Pool pool;
  final List<Delay> delays = new ArrayList<>();

  private final Names names;
  private final Dials dials;

  /** Null in a search. */
  private final @Nullable Playback playback;

  private final Set<String> loops = new HashSet<>();
  private final Set<String> doubts = new LinkedHashSet<>();
  private final Visits visits = new Visits();
  private Consumer<Delay> listener = delay -> {};
  private Duration latestArrival = Duration.ZERO;
  private BooleanSupplier limitsArrivals = () -> false;
  private final boolean followsLinks;

  /** Hears of each post, on the thread that makes it. */
  public volatile Witness witness = onLoopThread -> {};

  /** A world for a search. */
  ScheduledWorld(Chooser chooser, Bounds bounds) {
    this(chooser, bounds, OpenClock.SLOWEST);
  }

  ScheduledWorld(Chooser chooser, Bounds bounds, long slowestIo) {
    followsLinks = true;
    playback = null;
    names = new Names(bounds.callbacks());
    choices = new Choices(chooser);
    clock = new OpenClock(bounds, slowestIo, choices, names);
    pool = new Pool(choices, names, delay -> {});
    dials = new Dials(clock.virtual);
  }

  public ScheduledWorld(Schedule schedule, long mostCallbacks) {
    this(schedule, List.of(), mostCallbacks);
  }

  ScheduledWorld(Schedule schedule, List<Mark> marks, long mostCallbacks) {
    followsLinks = !schedule.rareDepartures().isEmpty() || !marks.isEmpty();
    playback = new Playback(schedule, marks);
    names = new Names(mostCallbacks);
    choices = new Choices(playback);
    clock = new ReplayClock(playback, choices, names, this::tell);
    pool = new Pool(choices, names, this::tell);
    dials = new Dials(clock.virtual);
  }

  /** Returns a world in which a search's run keeps to the default schedule. */
  public static ScheduledWorld unswayed(Bounds bounds) {
    return new ScheduledWorld((choice, name, operation) -> false, bounds);
  }

  /** Returns the names of the points at which the run could have made one departure more. */
  public List<Long> openings() {
    return choices.open.stream().map(Choices.Point::name).toList();
  }

  /** Returns a world that replays {@code schedule}. */
  public static ScheduledWorld replaying(Schedule schedule) {
    return new ScheduledWorld(schedule, Long.MAX_VALUE);
  }

  /**
   * Returns what a {@link Subject} must give to {@link EventLoop#observe} before it schedules
   * anything. The replay of a {@link Schedule} works without it.
   */
  public Observer observer() {
    return new Observers(List.of(names, playback == null ? dials : playback));
  }

  /**
   * Turns the search's choices on or off. While they are off the run keeps to the default, nothing
   * is counted, and a held operation is released as soon as the loop would wait.
   */
  public void steer(boolean on) {
    choices.isOn = on;
    if (playback != null) {
      playback.isOn = on;
    }
  }

  public boolean isSteering() {
    return choices.isOn;
  }

  /** Names all that follows as if the running callback had this name, whatever ran before. */
  public void rename(long name) {
    names.rename(name);
    clock.beginAfresh();
    if (playback != null) {
      playback.beginAfresh();
    }
  }

  /** Tells a replay which call of the program a task comes from, as the task is scheduled. */
  public void nameCallsBy(Function<Task, String> callOf) {
    requireNonNull(playback).callOf = callOf;
  }

  /** Returns the delays that have happened so far, by name. A search's own runs have none. */
  public List<Mark> marks() {
    return playback == null ? List.of() : List.copyOf(playback.marks);
  }

  /** Returns those of a token's delays that have not happened. */
  public List<Mark> missed() {
    return playback == null ? List.of() : playback.missed();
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

  /**
   * Says where the path of a footprint leads, so that operations on one file are reordered under
   * whatever names they know it. It is asked before and after each effect.
   */
  public void findTargetsBy(Function<Footprint, @Nullable Target> targets) {
    if (followsLinks) {
      pool.effects.targets = targets;
    }
  }

  /** Returns whether an operation had to wait for one of the pool's four threads. */
  public boolean ranOutOfThreads() {
    return pool.contention.overThreads;
  }

  /** Returns whether it follows a fixed schedule, rather than one that a search is making up. */
  public boolean isReplay() {
    return playback != null;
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
    pool.beforeEffect(footprint, names.next(), null, pool.loop);
  }

  @Override
  public Runnable keepPace(String outsider) {
    throw new Unsearchable("A search can neither steer nor undo " + outsider + ".");
  }

  @Override
  public boolean pauses(String loop) {
    if (!choices.departs(Choice.PAUSE, Names.mix(names.latest(), loop.hashCode()))) {
      return false;
    }
    visits.pausedLoops.add(loop);
    tell(new Delay.Pause(loop));
    return true;
  }

  @Override
  public boolean holdsUp(String task) {
    long name = names.next();
    if (!choices.departs(Choice.SLOW_TASK, name)) {
      return false;
    }
    names.note(name);
    tell(new Delay.Pause(task));
    return true;
  }

  @Override
  public long now() {
    return clock.look();
  }

  @Override
  public void turnOf(String loop) {
    if (loops.add(loop) && loops.size() > 1) {
      clock.anotherLoopBegins();
    }
    pool.loop = loop;
    visits.pausedLoops.remove(loop);
  }

  @Override
  public void doubt(String reason) {
    doubts.add(reason);
  }

  /** Returns what the run depended on that no schedule varies. */
  Set<String> doubts() {
    if (pool.effects.loopsShareFiles) {
      doubt(
          "two threads or processes use one file, which they can reach between any two statements");
    }
    return doubts;
  }

  @Override
  public void poll(boolean mayWait, @Nullable Deadline nextTimer, Events events) {
    names.checkLimit();
    if (clock instanceof OpenClock open && visits.isRepeating(open, pool)) {
      throw new Repeats();
    }
    Wait wait = mayWait ? waitFor(nextTimer) : Wait.NONE;
    if (wait == Wait.FOR_EVER && pool.isEmpty()) {
      throw new NeverEnds("a handle keeps the loop alive, and nothing is left that could close it");
    }
    List<Operation<?>> delivered = pool.poll(wait);
    Operation<?> first = delivered.isEmpty() ? pool.heldAfterPost : delivered.get(0);
    if (first == null && (wait == Wait.OUT_OF_REACH || wait == Wait.TOO_LONG)) {
      // The run has no choice left by which to keep within the bound.
      throw new Repeats();
    }
    clock.polled(wait, nextTimer, first, !pool.isEmpty());
    delivered.forEach(events::finished);
    if (pool.loop != null) {
      visits.unheard.addAll(delivered);
    }
  }

  private Wait waitFor(@Nullable Deadline timer) {
    if (timer == null) {
      return Wait.FOR_EVER;
    } else if (!(clock instanceof OpenClock open) || pool.isEmpty() || !choices.isOn) {
      return Wait.FOR_A_TIMER;
    } else if (dials.cannotWait(open.millisUntil(timer))) {
      return Wait.TOO_LONG;
    } else if (!open.canHoldUntil(timer)) {
      return Wait.OUT_OF_REACH;
    }
    boolean isTooLong =
        pool.hasArrivalSentBy(timer.elapsed() - latestArrival.toNanos())
            && limitsArrivals.getAsBoolean();
    return isTooLong ? Wait.TOO_LONG : Wait.FOR_A_TIMER;
  }

  /** Returns whether the run was too long for all its choices to be offered. */
  boolean wasTooLong() {
    return choices.isSpent()
        || pool.cutAHoldShort
        || (clock instanceof OpenClock open && open.isSpent());
  }

  /** Returns the schedule that the run turned out to follow. */
  public Schedule schedule() {
    return playback == null
        ? ((OpenClock) clock).schedule()
        : new Schedule(choices.positions, playback.delays, choices.rarePositions, playback.waits);
  }

  @Override
  public void posting(boolean onLoopThread) {
    if (onLoopThread) {
      pool.posted = true;
    }
    witness.posting(onLoopThread);
  }

  @Override
  public void wakeUp() {}

  @Override
  public void close() {}
}
