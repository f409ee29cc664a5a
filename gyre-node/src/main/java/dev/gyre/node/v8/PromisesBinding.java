package dev.gyre.node.v8;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.PromiseWatch;
import dev.gyre.node.kernel.Host;

/** Tells JavaScript of each step in the life of a promise. */
@Binding("v8/promises")
final class PromisesBinding {
  private final Host host;

  PromisesBinding(Host host) {
    this.host = host;
  }

  @Js
  void watch(@Ts("AnyFunction | undefined") Object watcher) {
    PromiseWatch.set(host.realm(), watcher);
  }
}
