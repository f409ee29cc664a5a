package dev.gyre.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells an in-memory socket that it is ready in one direction. Each delivery is an operation, so
 * the world sees it and may hold it back. Only one is under way at a time, so holding it back
 * cannot reorder a connection.
 */
final class Deliveries implements Operation.Callback<String> {
  private final EventLoop loop;
  private final String socket;
  private final Supplier<@Nullable String> due;
  private @Nullable Runnable receiver;
  private boolean underWay;

  /**
   * @param socket the path of each operation's kind
   * @param due the name of what there is to deliver now, or null if there is nothing
   */
  Deliveries(EventLoop loop, String socket, Supplier<@Nullable String> due) {
    this.loop = loop;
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
    String name = (underWay || receiver == null) ? null : due.get();
    if (name != null) {
      underWay = true;
      loop.submit(
          new Operation.Kind(name, socket, true).touching(Footprint.ARRIVAL), () -> name, this);
    }
  }

  @Override
  public void succeeded(String name) {
    try {
      if (receiver != null) {
        receiver.run();
      }
    } finally {
      underWay = false;
      check();
    }
  }

  @Override
  public void failed(Throwable failure) {
    throw new IllegalStateException("A delivery has no work that could fail.", failure);
  }
}
