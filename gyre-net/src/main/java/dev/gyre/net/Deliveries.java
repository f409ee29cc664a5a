package dev.gyre.net;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells an in-memory socket that it is ready in one direction. Only one delivery is under way at a
 * time, so holding it back cannot reorder a connection.
 */
final class Deliveries {
  private final Object lock;
  private final Courier courier;
  private final String socket;
  private final Supplier<@Nullable String> due;
  private volatile @Nullable Runnable receiver;
  private boolean underWay;

  /**
   * @param lock what guards the state that {@code due} looks at
   * @param socket the path of each operation's kind
   * @param due the name of what there is to deliver now, or null if there is nothing
   */
  Deliveries(Object lock, Courier courier, String socket, Supplier<@Nullable String> due) {
    this.lock = lock;
    this.courier = courier;
    this.socket = socket;
    this.due = due;
  }

  /** Null stops the deliveries. */
  void deliverTo(@Nullable Runnable next) {
    receiver = next;
    check();
  }

  /** Call this whenever something may have become due. */
  void check() {
    synchronized (lock) {
      String name = (underWay || receiver == null) ? null : due.get();
      if (name != null) {
        underWay = true;
        courier.carry(
            new Operation.Kind(name, socket, true).touching(Footprint.ARRIVAL), this::arrive);
      }
    }
  }

  private void arrive() {
    try {
      Runnable current = receiver;
      if (current != null) {
        current.run();
      }
    } finally {
      synchronized (lock) {
        underWay = false;
        check();
      }
    }
  }
}
