package dev.gyre.loop.steering;

import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report.Finding;
import dev.gyre.loop.search.Schedule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The outcomes of a search. None is kept on the word of a run with open times: each comes from a
 * replay of the fixed schedule that its token will hold. Any thread may use it.
 */
final class Findings<O> {
  static final int MOST = 1_000;

  /** Slow I/O is reported as the shortest of these that gives the outcome. */
  private static final long[] SLOW_MILLIS = {200, 2_000, 20_000, 200_000};

  private static final String READS_THE_TIME =
      "what the program does depends on the time that it reads, and only a few times were tried";
  private static final String SHARES_MEMORY =
      "work that is under way shares something with the program or with other work, such as a"
          + " buffer, and only a few of the orders in which they can use it were tried";

  /**
   * An outcome.
   *
   * @param doubts what it shows that the search does not vary in full
   */
  private record Kept<O>(
      Finding<O> finding, int cost, Readings readings, Sample sample, List<String> doubts) {
    Kept(Finding<O> finding, ScheduledWorld found, Readings readings) {
      this(finding, costOf(found), readings, Sample.of(found), doubtsOf(found));
    }
  }

  private final Map<O, Kept<O>> kept = new LinkedHashMap<>();
  private final Set<O> beyondDoubt = ConcurrentHashMap.newKeySet();
  private final Object admitting = new Object();
  private final Subject<O> subject;
  private final Bounds bounds;
  private final BooleanSupplier hasTime;
  private volatile boolean repeatable = true;
  private volatile boolean failed;

  Findings(Subject<O> subject, Bounds bounds, BooleanSupplier hasTime) {
    this.subject = subject;
    this.bounds = bounds;
    this.hasTime = hasTime;
  }

  /** Takes the outcome of a search's run in {@code world}. */
  void add(O outcome, ScheduledWorld world) {
    Kept<O> known = find(outcome);
    if (known != null && doubtsOf(world).isEmpty()) {
      beyondDoubt.add(known.finding().outcome());
    }
    if (known != null && known.cost() <= costOf(world)) {
      return;
    } else if (subject.wasCutOff(outcome)) {
      Finding<O> finding = new Finding<>(outcome, world.schedule(), List.of());
      keep(new Kept<>(finding, world, new Readings()));
      return;
    }
    List<Kept<O>> earlier = all();
    if (known == null
        && differsOnlyInReadings(outcome, world.schedule(), world.clock.readings, earlier)) {
      return;
    }
    Kept<O> next = replay(outcome, hasten(outcome, shrink(outcome, world)));
    O replayed = next.finding().outcome();
    // The replay may have other times, and another thread may have added the like meanwhile.
    synchronized (admitting) {
      List<Kept<O>> unchecked = all();
      unchecked =
          unchecked.subList(replayed.equals(outcome) ? earlier.size() : 0, unchecked.size());
      if (find(replayed) != null
          || !differsOnlyInReadings(
              replayed, next.finding().schedule(), next.readings(), unchecked)) {
        keep(next);
      }
    }
  }

  private Kept<O> replay(O outcome, ScheduledWorld world) {
    Schedule schedule = world.schedule();
    ScheduledWorld replay = new ScheduledWorld(schedule, bounds.callbacks());
    O replayed = subject.run(replay);
    if (!replayed.equals(outcome)
        && !replayed.equals(subject.run(new ScheduledWorld(schedule, bounds.callbacks())))) {
      repeatable = false;
    }
    List<String> words = replay.delays.stream().map(Delay::describe).toList();
    return new Kept<>(new Finding<>(replayed, schedule, words), world, replay.clock.readings);
  }

  private boolean differsOnlyInReadings(
      O outcome, Schedule schedule, Readings readings, List<Kept<O>> others) {
    for (Kept<O> other : others) {
      if (!readings.areThoseOf(other.readings())
          && subject.mayDifferOnlyInReadings(outcome, other.finding().outcome())) {
        if (!hasTime.getAsBoolean()) {
          // Unchecked, it could be a false difference.
          throw new Abandoned();
        }
        ScheduledWorld retold = new ScheduledWorld(schedule, bounds.callbacks());
        retold.clock.readings.borrowed = other.readings();
        if (gives(retold, other.finding().outcome())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Leaving out one departure can make another needless, so it goes on until none can go. */
  private ScheduledWorld shrink(O outcome, ScheduledWorld world) {
    ScheduledWorld fewer = leaveOutEach(outcome, world);
    return fewer.choices.taken.size() < world.choices.taken.size() ? shrink(outcome, fewer) : fewer;
  }

  private ScheduledWorld leaveOutEach(O outcome, ScheduledWorld world) {
    ScheduledWorld best = world;
    for (int i = best.choices.taken.size() - 1; i >= 0 && hasTime.getAsBoolean(); i--) {
      List<Choices.Point> fewer = new ArrayList<>(best.choices.taken);
      if (fewer.size() > 1 && i < fewer.size()) {
        fewer.remove(i);
        Set<Long> names = fewer.stream().map(Choices.Point::name).collect(Collectors.toSet());
        ScheduledWorld trial =
            new ScheduledWorld((choice, name, operation) -> names.contains(name), bounds);
        if (gives(trial, outcome)) {
          best = trial;
        }
      }
    }
    return best;
  }

  private ScheduledWorld hasten(O outcome, ScheduledWorld world) {
    if (world.choices.taken.stream().anyMatch(point -> point.choice() == Choice.SLOW_READINGS)) {
      Set<Long> names = Sample.of(world).departures();
      for (long millis : SLOW_MILLIS) {
        ScheduledWorld trial =
            new ScheduledWorld((choice, name, operation) -> names.contains(name), bounds, millis);
        if (hasTime.getAsBoolean() && gives(trial, outcome)) {
          return trial;
        }
      }
    }
    return world;
  }

  private boolean gives(ScheduledWorld world, O outcome) {
    try {
      return subject.run(world).equals(outcome);
    } catch (Abandoned | ScheduledWorld.Repeats unknown) {
      return false;
    }
  }

  private static int costOf(ScheduledWorld world) {
    return world.choices.taken.stream().mapToInt(point -> point.choice().cost).sum();
  }

  private static List<String> doubtsOf(ScheduledWorld world) {
    return world.choices.taken.stream()
        .map(Choices.Point::choice)
        .filter(choice -> choice.isAboutAReading() || Choice.PACES.contains(choice))
        .map(choice -> choice.isAboutAReading() ? READS_THE_TIME : SHARES_MEMORY)
        .toList();
  }

  private synchronized void keep(Kept<O> next) {
    O outcome = next.finding().outcome();
    kept.merge(outcome, next, (old, other) -> other.cost() < old.cost() ? other : old);
    if (next.doubts().isEmpty()) {
      beyondDoubt.add(outcome);
    }
    if (subject.isFailure(outcome)) {
      failed = true;
    }
  }

  private synchronized @Nullable Kept<O> find(O outcome) {
    return kept.get(outcome);
  }

  private synchronized List<Kept<O>> all() {
    return List.copyOf(kept.values());
  }

  synchronized int size() {
    return kept.size();
  }

  boolean isRepeatable() {
    return repeatable;
  }

  boolean hasFailure() {
    return failed;
  }

  /**
   * An outcome that only one of a few chosen cases gave may have kin among the cases not chosen.
   */
  List<String> untried() {
    return all().stream()
        .filter(each -> !beyondDoubt.contains(each.finding().outcome()))
        .flatMap(each -> each.doubts().stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** Returns the schedules of the outcomes that take no long time to give again. */
  List<Sample> samples() {
    return all().stream()
        .filter(each -> !subject.wasCutOff(each.finding().outcome()))
        .map(Kept::sample)
        .toList();
  }

  List<Finding<O>> simplestFirst() {
    return all().stream().sorted(Comparator.comparingInt(Kept::cost)).map(Kept::finding).toList();
  }
}
