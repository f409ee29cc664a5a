package dev.gyre.loop.steering;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A schedule that has been run, kept so that it can be run again at each of {@link Choice#PACES}.
 *
 * @param departures by name
 * @param mostAtOnce how many of its operations needed a thread at one time
 */
record Sample(Set<Long> departures, int mostAtOnce) {
  static Sample of(ScheduledWorld world) {
    return new Sample(
        world.choices.taken.stream().map(Choices.Point::name).collect(Collectors.toSet()),
        world.pool.mostAtOnce);
  }

  /** Returns a chooser for each pace that could make a difference. */
  List<Chooser> atOtherPaces() {
    return Choice.PACES.stream()
        .filter(pace -> mostAtOnce > (pace == Choice.ALL_AT_ONCE ? 0 : 1))
        .<Chooser>map(
            pace -> (choice, name, operation) -> choice == pace || departures.contains(name))
        .toList();
  }
}
