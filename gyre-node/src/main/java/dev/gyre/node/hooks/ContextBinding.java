package dev.gyre.node.hooks;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.engine.realm.AsyncSlot;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;

/** The async context behind AsyncLocalStorage. */
public final class ContextBinding implements OldBinding {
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
