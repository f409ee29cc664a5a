package dev.gyre.loop.steering;

import dev.gyre.loop.world.Footprint;
import java.util.HashSet;
import java.util.Set;

/**
 * The files on which one run's jobs got in each other's way.
 *
 * <p>A job such as reading a file takes several steps, and only the last calls the program. While
 * nothing else touches the file and a thread is free for each job, holding an earlier step leads
 * nowhere that holding the last does not. If a rival could come between two steps, it also comes
 * while the last is held, so the search sees it there first.
 */
final class Contention {
  private final Set<String> written = new HashSet<>();
  final Set<String> paths = new HashSet<>();

  /** Whether an operation had to wait for a thread. */
  boolean overThreads;

  void noteStep(Footprint step) {
    if (step.access() == Footprint.Access.WRITES && step.path() != null) {
      written.add(step.path());
    }
  }

  /** Notes an effect that happens while another step is under way, whose job may have written. */
  void noteOverlap(Touch effect, Touch underWay) {
    String path = underWay.footprint().path();
    if (path != null
        && (underWay.conflictsWith(effect)
            || (written.contains(path)
                && new Touch(Footprint.writes(path), underWay.target()).conflictsWith(effect)))) {
      paths.add(path);
    }
  }
}
