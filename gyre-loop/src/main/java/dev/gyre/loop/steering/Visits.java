package dev.gyre.loop.steering;

import dev.gyre.loop.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The states that one run of a search has been in, at each poll. */
final class Visits {
  final Set<String> pausedLoops = new LinkedHashSet<>();

  /** What was delivered to one of several loops, and may be waiting for its turn. */
  final List<Operation<?>> unheard = new ArrayList<>();

  private final Set<Long> states = new HashSet<>();
  private int polls;

  /** Returns whether the run has come to a state from which another goes on. */
  boolean isRepeating(OpenClock clock, Pool pool) {
    if (!clock.choices.isOn || clock.isSpent() || ++polls > Choices.MOST) {
      return false;
    }
    Names names = clock.names;
    long state = Names.mix(Names.mix(names.history(), pool.state()), clock.learnt());
    unheard.removeIf(operation -> !names.isWaiting(operation));
    for (Operation<?> operation : unheard) {
      state = Names.mix(state, names.of(operation));
    }
    state = pausedLoops.isEmpty() ? state : Names.mix(state, List.copyOf(pausedLoops).hashCode());
    // A turn in which nothing ran leaves the state as it was.
    return states.add(state) && !clock.choices.goesOnFrom(state, polls);
  }
}
