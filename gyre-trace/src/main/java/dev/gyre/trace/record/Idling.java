package dev.gyre.trace.record;

import dev.gyre.loop.Handle;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.kernel.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Stops a program that waits in virtual time for what cannot come. Whoever asks why it will not
 * exit need not then sit out the limit of seconds.
 */
final class Idling {
  /** In virtual time, only the program itself can give these any news. */
  private static final Set<String> OWN = Set.of("server", "socket", "MessagePort");

  private static final long LOOK_MILLIS = 250;
  private static final int QUIET_LOOKS = 4;

  private final List<Handle> others = new ArrayList<>();
  private long polls;

  /** The number of the poll that the loop is in, if nothing from outside can end it; else 0. */
  private volatile long deadEnd;

  private long seen;
  private int looks;

  Idling(Host host) {
    Supervisor supervisor = host.supervisor();
    supervisor.lookEvery(
        LOOK_MILLIS,
        () -> {
          long now = deadEnd;
          // A virtual poll also does the pool's work, which may take long.
          boolean isQuiet = now != 0 && now == seen && host.loop().load().operations() == 0;
          looks = isQuiet ? looks + 1 : 0;
          seen = now;
          if (looks == QUIET_LOOKS) {
            supervisor.stop(Stop.Reason.IDLE);
          }
        });
  }

  void opened(Handle handle) {
    if (!OWN.contains(handle.name())) {
      others.add(handle);
    }
  }

  void moved(boolean intoPoll) {
    if (intoPoll) {
      others.removeIf(handle -> !handle.isOpen());
    }
    deadEnd = intoPoll && others.isEmpty() ? ++polls : 0;
  }
}
