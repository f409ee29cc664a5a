package dev.gyre.node.kernel;

import dev.gyre.node.engine.realm.Callback;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Blocking work, which a binding's method may return. Its JavaScript function then takes a callback
 * first. Given none, it does the work at once, and returns the result or throws. Given one, it has
 * the pool do the work, and calls back in a poll phase with an error, or with null and the result.
 * {@link Host#job} makes the usual kind.
 */
public interface Job<T extends @Nullable Object> {
  /** The work. It must not touch what JavaScript can change. */
  interface Work<T extends @Nullable Object> {
    @Nullable T perform() throws IOException;
  }

  @Nullable T now() throws IOException;

  void later(Callback done, Function<T, ?> toJs);
}
