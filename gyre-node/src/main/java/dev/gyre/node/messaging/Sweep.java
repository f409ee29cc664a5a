package dev.gyre.node.messaging;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.kernel.Host;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides when each port hears the messages of its own thread. As in Node, a poll phase sweeps the
 * ports in the order of their creation and empties each in turn. A message for a port that the
 * sweep has passed waits for the next one, and so does one for a port that has just had its fill.
 */
final class Sweep {
  private static final long NO_SWEEP = Long.MAX_VALUE;
  private static final int MOST_IN_A_ROW = 1000;

  private final Host host;
  private final EventLoop loop;
  private final TreeMap<Long, Port> waiting = new TreeMap<>();
  private long opened;
  private long sweptTo = NO_SWEEP;

  /** The port that last heard a message in this poll phase. */
  private @Nullable Port current;

  /** How many messages the port that the sweep is at has heard. */
  private int inARow;

  private boolean hasAnswered;

  Sweep(Host host) {
    this.host = host;
    this.loop = host.loop();
    // The sweep lasts through the ticks and promise jobs of its last message.
    loop.onEachTurn(this::end);
  }

  private void end() {
    if (hasAnswered && host.seat() != null && loop.resources().immediates() > 0) {
      host.doubt(
          "a listener for messages both posts to another thread and sets an immediate, and a quick"
              + " answer could come before that");
    }
    sweptTo = NO_SWEEP;
    current = null;
    hasAnswered = false;
  }

  long nextOrder() {
    return opened++;
  }

  boolean isAt(Port port) {
    return port.equals(current);
  }

  /** Notes a post to another thread. */
  void postedAfar() {
    hasAnswered |= current != null;
  }

  void signal(Port port) {
    port.due++;
    waiting.put(port.order, port);
    if (port.order > sweptTo || (port.order == sweptTo && inARow + port.due <= MOST_IN_A_ROW)) {
      loop.deferWithinPoll(this::deliverOne);
    } else {
      loop.execute(this::deliverOne);
    }
  }

  /** A message from another thread is heard as it arrives. */
  void deliverFromAfar(Port port) {
    current = port;
    port.receive();
  }

  private void deliverOne() {
    Map.Entry<Long, Port> next = waiting.ceilingEntry(sweptTo);
    Port port = (next == null ? waiting.firstEntry() : next).getValue();
    inARow = port.order == sweptTo ? inARow + 1 : 1;
    sweptTo = port.order;
    if (--port.due == 0) {
      waiting.remove(port.order);
    }
    // One that was closed before its turn hears nothing more.
    current = port.handle.isOpen() || isAt(port) ? port : null;
    port.receive();
  }
}
