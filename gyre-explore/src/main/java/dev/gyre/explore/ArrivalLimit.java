package dev.gyre.explore;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Says when a search must keep socket data from being very late.
 *
 * <p>An HTTP server drops a connection that stays silent for some seconds. With no limit, nearly
 * every program that talks to its own server would fail in some schedule, for a delay that loopback
 * never has. One that sets a long timeout of its own expects such silence, and gets it.
 */
final class ArrivalLimit implements Observer {
  /** By default a client gives up an idle connection this long before the server does. */
  static final Duration LATEST = Duration.ofSeconds(2);

  private final Set<Timer> longTimers = new HashSet<>();
  private final boolean yieldsToAnyTimeout;

  /** Whether it kept data from outlasting an unref'd timeout, which may be the program's own. */
  boolean sparedATimeout;

  ArrivalLimit(boolean yieldsToAnyTimeout) {
    this.yieldsToAnyTimeout = yieldsToAnyTimeout;
  }

  /** A listening HTTP server shows by the unref'd interval on which it checks its connections. */
  boolean applies() {
    if (longTimers.stream().noneMatch(timer -> timer.repeats() && !timer.hasRef())) {
      return false;
    }
    List<Timer> timeouts = longTimers.stream().filter(timer -> !timer.repeats()).toList();
    if (timeouts.stream().anyMatch(timer -> yieldsToAnyTimeout || timer.hasRef())) {
      return false;
    }
    sparedATimeout |= !timeouts.isEmpty();
    return true;
  }

  @Override
  public void waiting(Task task) {
    if (task instanceof Timer timer && timer.delay().compareTo(LATEST) >= 0) {
      longTimers.add(timer);
    }
  }

  @Override
  public void began(Task task) {
    cancelled(task);
  }

  @Override
  public void cancelled(Task task) {
    if (task instanceof Timer timer) {
      longTimers.remove(timer);
    }
  }
}
