package dev.gyre.node.embed;

import dev.gyre.node.embed.calls.Request.Verb;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * The exports of a CommonJS or ES module, which is loaded at the first call. Any thread may use it.
 *
 * <p>Arguments are copied before a method returns, and results before their future completes, so
 * neither side sees the other's later changes. A future completes on the loop's thread: move slow
 * work elsewhere with the {@code Async} methods.
 */
public final class JsModule {
  private final Session.Subject subject;

  JsModule(Session.Subject subject) {
    this.subject = subject;
  }

  /**
   * Calls an export, and awaits its result. {@code "default"} also names a CommonJS module that is
   * itself a function.
   *
   * <p>The future fails with {@link JsException} if JavaScript throws, {@link
   * java.util.concurrent.TimeoutException} at the deadline, {@link StoppedException} if the runtime
   * ends, and {@link java.util.concurrent.RejectedExecutionException} if a pool's queue is full.
   * After a deadline or a cancel, the call's AbortSignal is aborted, and its code is interrupted if
   * it holds the loop.
   *
   * @throws IllegalArgumentException if an argument has no JavaScript form
   */
  public <T> CompletableFuture<T> call(
      String export, Class<T> resultType, @Nullable Object... arguments) {
    return subject.use(Verb.CALL, export, resultType, arguments);
  }

  /** Calls an export with {@code new}, and gives a handle on the instance. */
  public CompletableFuture<JsObject> construct(String export, @Nullable Object... arguments) {
    return subject.use(Verb.CONSTRUCT, export, JsObject.class, arguments);
  }

  /** Returns a copy of an export. */
  public <T> CompletableFuture<T> get(String export, Class<T> type) {
    return subject.use(Verb.GET, export, type);
  }

  /**
   * Calls an export that gives a Readable, an async iterable or an iterator, once for each
   * subscriber. Items are read only as they are asked for, each within the deadline.
   */
  public <T> Flow.Publisher<T> stream(
      String export, Class<T> itemType, @Nullable Object... arguments) {
    return subject.stream(export, itemType, arguments);
  }

  /**
   * Returns an implementation of an interface, whose methods call the exports of their names. A
   * method may return a CompletableFuture or a CompletionStage, a {@code Flow.Publisher}, or any
   * other type, in which case it waits for the result.
   */
  public <T> T bind(Class<T> type) {
    return Interfaces.bind(type, subject, this);
  }

  /** Returns this module with another deadline for its calls. */
  public JsModule withDeadline(Duration perCall) {
    return new JsModule(subject.withDeadline(perCall));
  }

  @Override
  public String toString() {
    return "JsModule[" + subject.target() + "]";
  }
}
