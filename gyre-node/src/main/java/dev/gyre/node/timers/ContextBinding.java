package dev.gyre.node.timers;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.engine.AsyncSlot;
import dev.gyre.node.host.Binding;
import dev.gyre.node.host.Host;

/** The async context behind AsyncLocalStorage. */
public final class ContextBinding implements Binding {
  private final AsyncSlot slot;
  private final EventLoop loop;

  public ContextBinding(Host host) {
    this.slot = new AsyncSlot(host.realm());
    this.loop = host.loop();
  }

  public AsyncSlot slot() {
    return slot;
  }

  @Override
  public void export(Exports exports) {
    exports.function("get", args -> slot.get());
    exports.function("callbacksBegun", args -> loop.callbacksBegun());
    exports.action("set", args -> slot.set(args.value(0)));
  }
}
