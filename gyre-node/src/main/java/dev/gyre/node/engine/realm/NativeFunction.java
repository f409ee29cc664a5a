package dev.gyre.node.engine.realm;

import org.jspecify.annotations.Nullable;

/** A Java function for JavaScript to call. Its result converts as {@link Realm#toJs} says. */
@FunctionalInterface
public interface NativeFunction {
  @Nullable Object call(Arguments arguments);
}
