package dev.gyre.node.kernel;

import dev.gyre.loop.Operation;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.engine.realm.JsError;

/** Calls JavaScript with the result of pool work that returns its expected errors as values. */
public record Delivery(Host host, Callback callback) implements Operation.Callback<Object> {
  @Override
  public void succeeded(Object value) {
    callback.call(value);
  }

  @Override
  public void failed(Throwable failure) {
    host.checkMemory(failure);
    if (!(failure instanceof OutOfMemoryError)) {
      throw new IllegalStateException("Work on the pool failed", failure);
    }
    callback.call(
        new JsError(JsError.Type.ERROR, "Failed to allocate memory")
            .with("code", "ERR_MEMORY_ALLOCATION_FAILED"));
  }
}
