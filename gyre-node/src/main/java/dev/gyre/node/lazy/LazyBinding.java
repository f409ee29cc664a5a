package dev.gyre.node.lazy;

import dev.gyre.node.engine.realm.LazyProperties;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;

/** Gives {@link LazyProperties} to JavaScript. */
public final class LazyBinding implements OldBinding {
  private final LazyProperties properties;

  public LazyBinding(Host host) {
    this.properties = new LazyProperties(host.realm());
  }

  @Override
  public void export(Exports exports) {
    exports.action(
        "defineLazyValues",
        args ->
            properties.defineValues(args.value(0), args.string(1), args.value(2), args.bool(3)));
    exports.action(
        "defineLazyFunctions",
        args -> properties.defineFunctions(args.value(0), args.string(1), args.value(2)));
  }
}
