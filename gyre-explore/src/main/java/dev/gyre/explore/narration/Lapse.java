package dev.gyre.explore.narration;

import dev.gyre.loop.Timer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Time that has just passed. A search makes it as long as it must be for some timer to be due. */
final class Lapse {
  /** The timers that came due in it and have yet to run, and when they did. */
  final Map<Timer, Long> candidates;

  /** The last to come due in it, of those that went on to run. */
  @Nullable Timer madeDue;

  private final Origins origins;
  private long dueAt;

  Lapse(long millis, Origins origins, Agenda agenda) {
    this.origins = origins;
    long now = agenda.now();
    candidates = new HashMap<>(agenda.due);
    candidates.values().removeIf(due -> due <= now - millis || due > now);
  }

  /** Notes a timer that runs, and returns whether any candidate is left. */
  boolean see(Timer timer) {
    Long due = candidates.remove(timer);
    if (due != null && due > dueAt) {
      madeDue = timer;
      dueAt = due;
    }
    return !candidates.isEmpty();
  }

  String consequence() {
    return madeDue == null ? "" : ", by which time " + origins.describe(madeDue) + " is due";
  }
}
