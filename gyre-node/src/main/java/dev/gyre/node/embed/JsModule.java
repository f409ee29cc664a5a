package dev.gyre.node.embed;

import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The exports of a CommonJS or ES module, which is loaded at the first call. Any thread may use it.
 *
 * <p>Arguments are copied before a method returns, and results before their future completes, so
 * neither side sees the other's later changes. A future completes on the loop's thread: move slow
 * work elsewhere with the {@code Async} methods.
 */
public final class JsModule {
  /** Sends a call to a runtime, which stays taken until the future has completed. */
  interface Target extends BiConsumer<Call<?>, CompletableFuture<?>> {}

  private final Target target;
  private final String specifier;
  private final Duration deadline;

  JsModule(Target target, String specifier, Duration deadline) {
    this.target = target;
    this.specifier = specifier;
    this.deadline = deadline;
  }

  /**
   * Calls an export, and awaits its result. {@code "default"} also names a CommonJS module that is
   * itself a function.
   *
   * <p>The future fails with {@link JsException} if JavaScript throws, {@link
   * java.util.concurrent.TimeoutException} at the deadline, {@link StoppedException} if the runtime
   * ends, and {@link java.util.concurrent.RejectedExecutionException} if a pool's queue is full.
   * After a deadline or a cancel, a runtime that the call still holds is stopped.
   *
   * @throws IllegalArgumentException if an argument has no JavaScript form
   */
  public <T> CompletableFuture<T> call(
      String export, Class<T> resultType, @Nullable Object... arguments) {
    return use(export, resultType, JavaValues.copyArguments(arguments));
  }

  /** Returns a copy of an export. */
  public <T> CompletableFuture<T> get(String export, Class<T> type) {
    return use(export, type, null);
  }

  /**
   * Calls an export that gives a Readable, an async iterable or an iterator, once for each
   * subscriber. Items are read only as they are asked for, each within the deadline.
   */
  public <T> Flow.Publisher<T> stream(
      String export, Class<T> itemType, @Nullable Object... arguments) {
    return stream(export, (Type) itemType, JavaValues.copyArguments(arguments));
  }

  /**
   * Returns an implementation of an interface, whose methods call the exports of their names. A
   * method may return a CompletableFuture or a CompletionStage, a {@code Flow.Publisher}, or any
   * other type, in which case it waits for the result.
   */
  public <T> T bind(Class<T> type) {
    return Interfaces.bind(type, this);
  }

  /** Returns this module with another deadline for its calls. */
  public JsModule withDeadline(Duration perCall) {
    return new JsModule(target, specifier, RuntimeBuilder.positive(perCall));
  }

  <T> CompletableFuture<T> use(String export, Type type, @Nullable List<@Nullable Object> copies) {
    Call<T> call = newCall(export, type, copies);
    target.accept(call, call.over);
    return call;
  }

  <T> Flow.Publisher<T> stream(String export, Type itemType, List<@Nullable Object> copies) {
    return subscriber -> {
      Call<JsStream> call = newCall(export, JsStream.class, copies);
      StreamSubscription<T> subscription =
          new StreamSubscription<>(call, itemType, deadline, subscriber);
      target.accept(call, subscription.over);
      subscription.start();
    };
  }

  private <T> Call<T> newCall(String export, Type type, @Nullable List<@Nullable Object> copies) {
    return new Call<>(
        type, deadline, (bridge, call) -> bridge.useExport(call, specifier, export, copies));
  }

  @Override
  public String toString() {
    return "JsModule[" + specifier + "]";
  }
}
