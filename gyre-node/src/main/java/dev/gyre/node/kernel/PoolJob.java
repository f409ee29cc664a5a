package dev.gyre.node.kernel;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.budget.Pace;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.engine.realm.Json;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Work that touches nothing that a search must know of, such as hashing. */
record PoolJob<T extends @Nullable Object>(Host host, String name, Job.Work<T> work)
    implements Job<T> {
  @Override
  public @Nullable T now() throws IOException {
    return work.perform();
  }

  @Override
  public void later(Callback done, Function<T, ?> toJs) {
    host.loop()
        .submit(
            new Operation.Kind(name, null, false).touching(Footprint.NOTHING),
            Pace.forClient(() -> Optional.<Object>ofNullable(toJs.apply(work.perform()))),
            new Operation.Callback<Optional<Object>>() {
              @Override
              public void succeeded(Optional<Object> result) {
                done.call(Json.NULL, result.orElse(null));
              }

              @Override
              public void failed(Throwable failure) {
                done.call(describe(failure));
              }
            });
  }

  private JsError describe(Throwable failure) {
    host.checkMemory(failure);
    if (failure instanceof JsError expected) {
      return expected;
    } else if (failure instanceof IOException refused) {
      return Glue.toJs(refused);
    } else if (failure instanceof OutOfMemoryError) {
      return new JsError(JsError.Type.ERROR, "Failed to allocate memory")
          .with("code", "ERR_MEMORY_ALLOCATION_FAILED");
    }
    throw new IllegalStateException("The job " + name + " broke.", failure);
  }
}
