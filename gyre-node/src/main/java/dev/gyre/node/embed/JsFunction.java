package dev.gyre.node.embed;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A JavaScript function that a script gave to Java. Its {@code this} is the object in which it was
 * found. Any thread may call it.
 */
public final class JsFunction {
  final JsRuntime runtime;
  final Object function;
  final Object receiver;

  JsFunction(JsRuntime runtime, Object function, Object receiver) {
    this.runtime = runtime;
    this.function = function;
    this.receiver = receiver;
  }

  /** Calls the function on its runtime's loop, as {@link JsModule#call} does an export. */
  public <T> CompletableFuture<T> call(Class<T> resultType, @Nullable Object... arguments) {
    var copies = JavaValues.copyArguments(arguments);
    Call<T> call =
        new Call<>(
            resultType,
            runtime.deadline(),
            (bridge, self) -> bridge.callFunction(self, this, copies));
    runtime.submit(call);
    return call;
  }
}
