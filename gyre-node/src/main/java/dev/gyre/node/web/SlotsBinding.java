package dev.gyre.node.web;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.HiddenSlot;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.kernel.Host;

/** The hidden state of the web's classes. */
@Binding("web/slots")
final class SlotsBinding {
  private final Realm realm;

  SlotsBinding(Host host) {
    realm = host.realm();
  }

  @Js
  @Ts("Record<'attach' | 'has' | 'of', AnyFunction>")
  Object slotFor(String className, @Ts("() => never") Object refuse) {
    return HiddenSlot.functionsFor(realm, className, refuse);
  }
}
