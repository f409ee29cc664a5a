package dev.gyre.node.hooks;

import static java.util.Objects.requireNonNullElse;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.loop.EventLoop;
import dev.gyre.node.engine.realm.AsyncSlot;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;

/** The async context behind AsyncLocalStorage, and what async hooks need of the loop. */
@Binding("hooks/context")
public final class ContextBinding {
  private final AsyncSlot slot;
  private final EventLoop loop;

  ContextBinding(Host host) {
    this.slot = new AsyncSlot(host.realm());
    this.loop = host.loop();
  }

  public AsyncSlot slot() {
    return slot;
  }

  @Js
  @Ts("Token<'Stores'>")
  Object get() {
    return slot.get();
  }

  @Js
  void set(@Ts("Token<'Stores'> | undefined") Object stores) {
    slot.set(stores);
  }

  @Js
  Object storeOf(Object storage, Object otherwise) {
    return requireNonNullElse(slot.storeOf(storage), otherwise);
  }

  @Js
  void enter(Object storage, Object store) {
    slot.enter(storage, store);
  }

  @Js
  void remove(Object storage) {
    slot.remove(storage);
  }

  /** Has each job's callback replaced by what {@code wrapper} makes of it. */
  @Js
  void wrapJobs(@Ts("AnyFunction | undefined") Object wrapper) {
    slot.wrapJobs(wrapper);
  }

  /** Runs a callback in the next check phase, if there is one, unseen by any hook. */
  @Js
  void soon(Callback callback) {
    loop.setImmediate(callback).unref();
  }

  @Js
  long callbacksBegun() {
    return loop.callbacksBegun();
  }
}
