package dev.gyre.node.messaging;

import dev.gyre.loop.Handle;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Line;
import org.jspecify.annotations.Nullable;

/** An {@link End} while one loop has it. Only {@link #announce} is for other threads. */
final class Port {
  final Host host;
  final End end;
  final Handle handle;
  final long order;

  /** Whether the other ends hear when it closes, as those of a BroadcastChannel do not. */
  boolean tellsOfClose = true;

  /** Whether they do when its thread ends. */
  boolean tellsOfExit = true;

  boolean isStarted;

  /** Set once the end has gone to another port, or been closed. */
  boolean isGone;

  /** How many calls of the receiver the sweep owes it. */
  int due;

  private final Sweep sweep;
  private final Runnable receiver;
  private @Nullable Line line;

  Port(Host host, End end, Sweep sweep, Runnable receiver) {
    this.host = host;
    this.end = end;
    this.sweep = sweep;
    this.receiver = receiver;
    order = sweep.nextOrder();
    handle = host.loop().openHandle("MessagePort").unref();
  }

  /** The end calls this, holding its lock. */
  void announce(End.Letter letter) {
    if (!letter.hasArrived) {
      line = line == null ? new Line("a port").leadTo(host) : line;
      line.send(
          letter.parcel == null ? "close" : letter.parcel.label,
          letter.sender,
          () -> {
            if (!isGone) {
              letter.hasArrived = true;
              sweep.deliverFromAfar(this);
            }
          });
    } else if (isStarted || letter.parcel == null) {
      sweep.signal(this);
    }
  }

  void start() {
    if (!isStarted && !isGone) {
      isStarted = true;
      for (long left = end.arrived(); left > 0; left--) {
        sweep.signal(this);
      }
    }
  }

  void receive() {
    receiver.run();
  }
}
