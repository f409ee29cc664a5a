package dev.gyre.loop.steering;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.world.Footprint;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * The connections that are being made under Node's own limit on an attempt, after which it tries a
 * host's next address. Loopback connects at once, so only a long stall can meet that limit, and a
 * search that let the event come so late would accuse most programs that use {@code localhost}.
 */
final class Dials implements Observer {
  private static final Duration ATTEMPT = Duration.ofMillis(250);

  /** It leaves room for the default stalls. */
  private static final long LATEST_MILLIS = 149;

  private final Map<Task, Long> began = new HashMap<>();
  private final VirtualClock clock;
  private boolean followsItsTimer;

  Dials(VirtualClock clock) {
    this.clock = clock;
  }

  /** Returns whether one would be too late if the loop waited so much longer. */
  boolean cannotWait(long millis) {
    return !began.isEmpty()
        && began.values().stream()
            .anyMatch(since -> clock.millis() + millis - since > LATEST_MILLIS);
  }

  @Override
  public void waiting(Task task) {
    if (task instanceof Timer timer) {
      followsItsTimer = timer.delay().equals(ATTEMPT);
    } else if (followsItsTimer && task instanceof Operation<?> event && isConnect(event.kind())) {
      began.put(task, clock.millis());
    }
  }

  private static boolean isConnect(Operation.Kind kind) {
    return kind.name().equals("connect") && kind.footprint().equals(Footprint.ARRIVAL);
  }

  @Override
  public void began(Task task) {
    followsItsTimer = false;
    if (!began.isEmpty()) {
      began.remove(task);
    }
  }
}
