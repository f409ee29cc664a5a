package dev.gyre.loop.steering;

import dev.gyre.loop.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts one run's choices to its {@link Chooser}, and remembers the answers. */
final class Choices {
  /** The cost of a run grows with the square of this. Past it, a run keeps to the default. */
  static final int MOST = 5_000;

  /**
   * A point at which the run could depart.
   *
   * @param held the operation that a hold there would be of
   */
  record Point(Choice choice, long name, @Nullable Operation<?> held) {
    /** Returns the file, if this is a hold that matters only under {@link Contention}. */
    @Nullable String needsRivalFor() {
      return held != null && held.callback().wasInnerStep() ? held.kind().footprint().path() : null;
    }
  }

  private final Chooser chooser;
  private final Map<Long, Integer> timesSeen = new HashMap<>();
  private int position;
  private int rarePosition;

  /** While it is off, no choice is offered or counted. */
  boolean isOn = true;

  final List<Point> taken = new ArrayList<>();

  /** The positions of the departures, among the choices that are neither rare nor about time. */
  final List<Integer> positions = new ArrayList<>();

  final List<Integer> rarePositions = new ArrayList<>();

  /** The points after the last departure. Each leads to a schedule with one departure more. */
  final List<Point> open = new ArrayList<>();

  Choices(Chooser chooser) {
    this.chooser = chooser;
  }

  boolean departs(Choice choice, long about) {
    return departs(choice, about, null);
  }

  boolean departs(Choice choice, long about, @Nullable Operation<?> operation) {
    if (!isOn) {
      return false;
    } else if (choice.isRare()) {
      rarePosition++;
    }
    if (choice.isRare() ? isSpent() : !choice.isAboutTime() && !advance()) {
      return false;
    }
    long base = Names.mix(about, choice.name().hashCode());
    Operation<?> held = choice == Choice.HOLD ? operation : null;
    Point point = new Point(choice, Names.mix(base, timesSeen.merge(base, 1, Integer::sum)), held);
    if (!chooser.departs(choice, point.name(), operation)) {
      if (!Choice.PACES.contains(choice)) {
        open.add(point);
      }
      return false;
    }
    taken.add(point);
    open.clear();
    if (choice.isRare()) {
      rarePositions.add(rarePosition);
    } else if (!choice.isAboutTime()) {
      positions.add(position);
    }
    return true;
  }

  /** Passes a point that a replay will count, but at which the search has only one way to go. */
  boolean isForced(boolean departs) {
    if (!advance() || !departs) {
      return false;
    }
    positions.add(position);
    return true;
  }

  private boolean advance() {
    position = Math.min(position, MOST) + 1;
    return !isSpent();
  }

  boolean goesOnFrom(long state, int polls) {
    return isSpent() || chooser.goesOnFrom(state, polls);
  }

  boolean isSpent() {
    return position > MOST;
  }
}
