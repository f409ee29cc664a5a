package dev.gyre.loop.steering;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The times and random numbers that a run was told, kept so that another run can be told the same.
 */
final class Readings {
  private static final int MOST = 10_000;

  private final List<Long> inOrder = new ArrayList<>();
  private final Map<Long, Long> byName = new HashMap<>();

  /** Another run's, to be told in place of this run's own. */
  @Nullable Readings borrowed;

  /**
   * Returns what to tell a program that reads the clock. Its callbacks may run in another order
   * than the lender's, so a reading goes by its name, and only failing that by its position.
   */
  long ofClock(long name, long nanos) {
    if (inOrder.size() >= MOST) {
      return nanos;
    }
    int position = inOrder.size();
    inOrder.add(nanos);
    List<Long> lent = borrowed == null ? List.of() : borrowed.inOrder;
    return named(name, nanos, position < lent.size() ? lent.get(position) : nanos);
  }

  long named(long name, long nanos, long otherwise) {
    keep(name, nanos);
    return lent(name, otherwise);
  }

  void keep(long name, long value) {
    if (byName.size() < 2 * MOST) {
      byName.put(name, value);
    }
  }

  long lent(long name, long otherwise) {
    return borrowed == null ? otherwise : borrowed.byName.getOrDefault(name, otherwise);
  }

  boolean areThoseOf(Readings other) {
    return byName.equals(other.byName);
  }
}
