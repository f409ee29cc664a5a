package dev.gyre.node.messaging;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;
import java.util.Map;
import java.util.TreeMap;

/**
 * Decides when each MessagePort hears its messages. As in Node, a poll phase sweeps the ports in
 * the order of their creation and empties each in turn. A message for a port that the sweep has
 * passed waits for the next one, and so does one for a port that has just had its fill.
 */
@Binding("messaging")
final class MessagingBinding {
  private static final long NO_SWEEP = Long.MAX_VALUE;
  private static final int MOST_IN_A_ROW = 1000;

  static final class Port {
    final long order;
    final Handle handle;
    final Runnable receiver;
    int due;

    Port(long order, Handle handle, Runnable receiver) {
      this.order = order;
      this.handle = handle;
      this.receiver = receiver;
    }
  }

  private final EventLoop loop;
  private final TreeMap<Long, Port> waiting = new TreeMap<>();
  private long opened;
  private long sweptTo = NO_SWEEP;

  /** How many messages the port that the sweep is at has heard. */
  private int inARow;

  MessagingBinding(Host host) {
    this.loop = host.loop();
    // The sweep lasts through the ticks and promise jobs of its last message.
    loop.onEachTurn(() -> sweptTo = NO_SWEEP);
  }

  /** The port starts without a ref. The receiver is called once for each signal. */
  @Js
  Port open(Callback receiver) {
    return new Port(opened++, loop.openHandle("MessagePort").unref(), receiver);
  }

  @Js
  static void ref(Port port) {
    port.handle.ref();
  }

  @Js
  static void unref(Port port) {
    port.handle.unref();
  }

  @Js
  static boolean hasRef(Port port) {
    return port.handle.hasRef();
  }

  @Js
  static void close(Port port, Callback onClosed) {
    port.handle.close(onClosed);
  }

  @Js
  void signal(Port port) {
    port.due++;
    waiting.put(port.order, port);
    if (port.order > sweptTo || (port.order == sweptTo && inARow + port.due <= MOST_IN_A_ROW)) {
      loop.deferWithinPoll(this::deliverOne);
    } else {
      loop.execute(this::deliverOne);
    }
  }

  private void deliverOne() {
    Map.Entry<Long, Port> next = waiting.ceilingEntry(sweptTo);
    Port port = (next == null ? waiting.firstEntry() : next).getValue();
    inARow = port.order == sweptTo ? inARow + 1 : 1;
    sweptTo = port.order;
    if (--port.due == 0) {
      waiting.remove(port.order);
    }
    port.receiver.run();
  }
}
