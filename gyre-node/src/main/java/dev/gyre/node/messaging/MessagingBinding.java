package dev.gyre.node.messaging;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.node.host.Binding;
import dev.gyre.node.host.Host;
import java.util.Map;
import java.util.TreeMap;

/**
 * Decides when each MessagePort hears its messages. As in Node, a poll phase sweeps the ports in
 * the order of their creation and empties each in turn. A message for a port that the sweep has
 * passed waits for the next one.
 */
public final class MessagingBinding implements Binding {
  private static final long NO_SWEEP = Long.MAX_VALUE;

  private static final class Port {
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

  public MessagingBinding(Host host) {
    this.loop = host.loop();
  }

  @Override
  public void export(Exports exports) {
    exports.function(
        "open",
        args -> new Port(opened++, loop.openHandle("MessagePort").unref(), args.callback(0)));
    exports.action("signal", args -> signal(args.token(0, Port.class)));
    exports.action("ref", args -> args.token(0, Port.class).handle.ref());
    exports.action("unref", args -> args.token(0, Port.class).handle.unref());
    exports.function("hasRef", args -> args.token(0, Port.class).handle.hasRef());
    exports.action("close", args -> args.token(0, Port.class).handle.close(args.callback(1)));
  }

  private void signal(Port port) {
    port.due++;
    waiting.put(port.order, port);
    if (port.order >= sweptTo) {
      // What a poll phase defers still runs before that turn's immediates.
      loop.defer(this::deliverOne);
    } else {
      loop.execute(this::deliverOne);
    }
  }

  private void deliverOne() {
    Map.Entry<Long, Port> next = waiting.ceilingEntry(sweptTo);
    Port port = (next == null ? waiting.firstEntry() : next).getValue();
    sweptTo = port.order;
    if (--port.due == 0) {
      waiting.remove(port.order);
    }
    port.receiver.run();
    if (waiting.ceilingKey(sweptTo) == null) {
      sweptTo = NO_SWEEP;
    }
  }
}
