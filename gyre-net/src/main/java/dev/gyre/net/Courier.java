package dev.gyre.net;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Operation;

/** Takes word that an in-memory wire is ready to the loop that uses the wire. */
@FunctionalInterface
public interface Courier {
  /** Has {@code delivery} run in a poll phase. The thread of either end may call this. */
  void carry(Operation.Kind kind, Runnable delivery);

  /** Returns one for both ends on one loop. The world sees each delivery, and may hold it back. */
  static Courier within(EventLoop loop) {
    return (kind, delivery) ->
        loop.submit(
            kind,
            kind::name,
            new Operation.Callback<String>() {
              @Override
              public void succeeded(String name) {
                delivery.run();
              }

              @Override
              public void failed(Throwable failure) {
                throw new IllegalStateException("A delivery has no work that could fail.", failure);
              }
            });
  }
}
