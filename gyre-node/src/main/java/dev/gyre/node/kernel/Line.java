package dev.gyre.node.kernel;

import dev.gyre.loop.Operation;
import dev.gyre.loop.steering.Labelled;
import dev.gyre.loop.steering.Seat;
import dev.gyre.loop.world.Footprint;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A one-way channel to another loop. What is sent runs there in a poll phase, in order, and in a
 * virtual world when the schedule says. It keeps no loop alive. Any loop's thread may use it.
 */
public final class Line {
  private static final AtomicInteger LINES = new AtomicInteger();

  private record Arrival(Runnable heard, Runnable action) implements Operation.Callback<String> {
    @Override
    public void succeeded(String what) {
      heard.run();
      action.run();
    }

    @Override
    public void failed(Throwable failure) {
      throw new IllegalStateException("An arrival has no work that could fail.", failure);
    }
  }

  private final Footprint footprint =
      Footprint.message(LINES.getAndIncrement() & Integer.MAX_VALUE);
  private final String name;
  private final List<Runnable> early = new ArrayList<>(0);
  private @Nullable Host target;

  /** The name is such as "worker 1". */
  public Line(String name) {
    this.name = name;
  }

  /** Says where it leads, and passes on what was sent before. */
  public synchronized Line leadTo(Host host) {
    target = host;
    early.forEach(Runnable::run);
    early.clear();
    return this;
  }

  /** A trace shows it as "WHAT: NAME". It is dropped if the loop has ended. */
  public void send(String what, Runnable action) {
    send(what, name, action);
  }

  /** As {@link #send(String, Runnable)}, under another name. */
  public synchronized void send(String what, String from, Runnable action) {
    if (target == null) {
      early.add(() -> send(what, from, action));
      return;
    }
    Seat seat = target.seat();
    try {
      if (seat == null) {
        target.loop().execute(new Labelled(what + ": " + from, action));
      } else if (!seat.isClosed()) {
        Operation.Kind kind = new Operation.Kind(what, from, true, footprint);
        target.loop().submit(kind, () -> what, new Arrival(seat.stamp(), action));
      }
    } catch (RejectedExecutionException ended) {
      // Nobody is left to hear it.
    }
  }
}
