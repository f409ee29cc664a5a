package dev.gyre.node.lazy;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.LazyProperties;
import dev.gyre.node.kernel.Host;

/** Gives {@link LazyProperties} to JavaScript. */
@Binding("lazy")
final class LazyBinding {
  private final LazyProperties properties;

  LazyBinding(Host host) {
    this.properties = new LazyProperties(host.realm());
  }

  /** Defines properties that are made on first use. Spaces separate the names. */
  @Js
  void defineLazyValues(
      Object target,
      String names,
      @Ts("(name: string) => unknown") Object make,
      boolean enumerable) {
    properties.defineValues(target, names, make, enumerable);
  }

  /**
   * Defines functions that load the real one when first called, and cannot be used with {@code
   * new}. A signature is a name, any others, and the length: {@code open/4 readUInt8|readUint8/0}.
   */
  @Js
  void defineLazyFunctions(
      Object target, String signatures, @Ts("(name: string) => unknown") Object make) {
    properties.defineFunctions(target, signatures, make);
  }
}
