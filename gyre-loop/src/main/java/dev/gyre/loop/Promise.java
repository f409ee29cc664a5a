package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A promise whose callbacks run as promise jobs, after as many hops as JavaScript's take. A
 * rejection that nothing handles goes to {@link EventLoop#onUncaught}.
 *
 * <p>Only the loop's thread may use a promise. Give other threads {@link #toCompletionStage}.
 */
public final class Promise<T extends @Nullable Object> {
  /** A callback whose result settles the next promise, and whose throw rejects it. */
  @FunctionalInterface
  public interface Step<A extends @Nullable Object, R extends @Nullable Object> {
    R apply(A value) throws Exception;
  }

  /** A new promise and the means to settle it. Only the first call that settles it counts. */
  public static final class Resolvers<T extends @Nullable Object> {
    private final Promise<T> promise;
    private boolean used;

    private Resolvers(Promise<T> promise) {
      this.promise = promise;
    }

    public Promise<T> promise() {
      return promise;
    }

    public void resolve(T value) {
      if (claim()) {
        promise.fulfil(value);
      }
    }

    /** Makes the promise end as {@code other} does. */
    public void follow(Promise<? extends T> other) {
      if (claim()) {
        promise.follow(other);
      }
    }

    public void reject(Throwable reason) {
      requireNonNull(reason, "reason");
      if (claim()) {
        promise.fail(reason);
      }
    }

    private boolean claim() {
      promise.loop.dispatcher().checkThread();
      boolean first = !used;
      used = true;
      return first;
    }
  }

  private record Reaction<T extends @Nullable Object>(
      Consumer<? super T> onValue, Consumer<Throwable> onFailure) {}

  private final EventLoop loop;
  private final List<Reaction<T>> reactions = new ArrayList<>();

  /** Once settled, gives the outcome to a reaction. */
  private @Nullable Consumer<Reaction<T>> outcome;

  private Rejections.@Nullable Rejection unhandled;

  private Promise(EventLoop loop) {
    loop.dispatcher().checkThread();
    this.loop = loop;
  }

  public static <T extends @Nullable Object> Resolvers<T> withResolvers(EventLoop loop) {
    return new Resolvers<T>(new Promise<T>(loop));
  }

  public static <T extends @Nullable Object> Promise<T> resolve(EventLoop loop, T value) {
    Promise<T> promise = new Promise<>(loop);
    promise.fulfil(value);
    return promise;
  }

  public static <T extends @Nullable Object> Promise<T> reject(EventLoop loop, Throwable reason) {
    Promise<T> promise = new Promise<>(loop);
    promise.fail(requireNonNull(reason, "reason"));
    return promise;
  }

  /** Returns a promise of every value, in the order given, or else of the first rejection. */
  public static <T extends @Nullable Object> Promise<List<T>> all(
      EventLoop loop, List<? extends Promise<? extends T>> promises) {
    Resolvers<List<T>> all = withResolvers(loop);
    List<T> values = new ArrayList<>(Collections.nCopies(promises.size(), null));
    int[] missing = {promises.size()};
    for (int i = 0; i < promises.size(); i++) {
      int index = i;
      Consumer<T> collect =
          value -> {
            values.set(index, value);
            if (--missing[0] == 0) {
              all.resolve(values);
            }
          };
      Promise<? extends T> promise = promises.get(i);
      promise.subscribe(collect, all::reject);
    }
    if (promises.isEmpty()) {
      all.resolve(values);
    }
    return all.promise();
  }

  /** Returns a promise that ends as the first of {@code promises} to settle does. */
  public static <T extends @Nullable Object> Promise<T> race(
      EventLoop loop, List<? extends Promise<? extends T>> promises) {
    Resolvers<T> race = withResolvers(loop);
    for (Promise<? extends T> promise : promises) {
      promise.subscribe(race::resolve, race::reject);
    }
    return race.promise();
  }

  /**
   * Returns a promise that settles in a poll phase after {@code stage}, which the loop waits for.
   */
  public static <T extends @Nullable Object> Promise<T> from(
      EventLoop loop, CompletionStage<? extends T> stage) {
    Promise<T> promise = new Promise<>(loop);
    Handle handle = loop.openHandle("CompletionStage");
    stage.whenComplete(
        (value, failure) ->
            postUnlessEnded(
                loop,
                () -> {
                  handle.close();
                  if (failure == null) {
                    promise.fulfil(value);
                  } else {
                    promise.fail(unwrap(failure));
                  }
                }));
    return promise;
  }

  private static void postUnlessEnded(EventLoop loop, Runnable callback) {
    try {
      loop.execute(callback);
    } catch (RejectedExecutionException ended) {
      // The loop was stopped, and took with it everything that waited for this stage.
    }
  }

  private static Throwable unwrap(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof CompletionException && cause != null ? cause : failure;
  }

  /**
   * Returns a stage, safe on any thread, that completes when this promise settles. If the loop ends
   * first, the stage fails with {@link java.util.concurrent.CancellationException}.
   */
  public CompletionStage<T> toCompletionStage() {
    CompletableFuture<T> future = new CompletableFuture<>();
    Runnable unwatch = loop.stages().watch(future);
    subscribe(
        value -> {
          unwatch.run();
          future.complete(value);
        },
        failure -> {
          unwatch.run();
          future.completeExceptionally(failure);
        });
    return future;
  }

  /** JavaScript's {@code then}, with a callback that returns a value. */
  public <R extends @Nullable Object> Promise<R> then(Step<? super T, ? extends R> step) {
    Promise<R> next = new Promise<>(loop);
    subscribe(value -> next.<T, R>attempt(step, value, next::fulfil), next::fail);
    return next;
  }

  /** JavaScript's {@code then}, with a callback that returns a promise. */
  public <R extends @Nullable Object> Promise<R> thenCompose(
      Step<? super T, ? extends Promise<? extends R>> step) {
    Promise<R> next = new Promise<>(loop);
    subscribe(
        value -> next.<T, Promise<? extends R>>attempt(step, value, next::follow), next::fail);
    return next;
  }

  /** JavaScript's {@code then}, with a callback that returns nothing. */
  @SuppressWarnings("NullAway") // It does not follow the nullable type argument into the lambda.
  public Promise<@Nullable Void> thenAccept(Consumer<? super T> callback) {
    return this.<@Nullable Void>then(
        value -> {
          callback.accept(value);
          return null;
        });
  }

  /** JavaScript's {@code catch}, with a callback that returns a value. */
  public Promise<T> recover(Step<Throwable, ? extends T> step) {
    Promise<T> next = new Promise<>(loop);
    subscribe(next::fulfil, failure -> next.<Throwable, T>attempt(step, failure, next::fulfil));
    return next;
  }

  /** JavaScript's {@code catch}, with a callback that returns a promise. */
  public Promise<T> recoverWith(Step<Throwable, ? extends Promise<? extends T>> step) {
    Promise<T> next = new Promise<>(loop);
    subscribe(
        next::fulfil,
        failure -> next.<Throwable, Promise<? extends T>>attempt(step, failure, next::follow));
    return next;
  }

  /** JavaScript's {@code finally}. */
  public Promise<T> andFinally(Runnable callback) {
    Promise<T> next = new Promise<>(loop);
    Step<Promise<T>, Promise<T>> step =
        settled -> {
          callback.run();
          return settled.then(value -> value);
        };
    Runnable reaction = () -> next.<Promise<T>, Promise<T>>attempt(step, this, next::follow);
    subscribe(value -> reaction.run(), failure -> reaction.run());
    return next;
  }

  private <A extends @Nullable Object, R extends @Nullable Object> void attempt(
      Step<? super A, ? extends R> step, A argument, Consumer<R> settle) {
    try {
      settle.accept(step.apply(argument));
    } catch (Throwable thrown) {
      fail(thrown);
    }
  }

  private void subscribe(Consumer<? super T> onValue, Consumer<Throwable> onFailure) {
    loop.dispatcher().checkThread();
    Reaction<T> reaction = new Reaction<>(onValue, onFailure);
    if (outcome == null) {
      reactions.add(reaction);
      return;
    }
    if (unhandled != null) {
      loop.rejections().handled(unhandled);
      unhandled = null;
    }
    schedule(outcome, reaction);
  }

  /** Subscribing to the other promise is a job of its own, as it is for a thenable. */
  private void follow(Promise<? extends T> other) {
    requireNonNull(other, "The callback returned null in place of a promise.");
    if (other == this) {
      fail(new IllegalArgumentException("A promise cannot follow itself."));
    } else {
      loop.queueMicrotask(() -> other.subscribe(this::fulfil, this::fail));
    }
  }

  private void fulfil(T value) {
    settle(reaction -> reaction.onValue().accept(value));
  }

  private void fail(Throwable reason) {
    if (reactions.isEmpty()) {
      unhandled =
          new Rejections.Rejection() {
            @Override
            protected void unhandled() {
              loop.dispatcher().report(reason);
            }
          };
      loop.rejections().rejected(unhandled);
    }
    settle(reaction -> reaction.onFailure().accept(reason));
  }

  private void settle(Consumer<Reaction<T>> settled) {
    outcome = settled;
    for (Reaction<T> reaction : reactions) {
      schedule(settled, reaction);
    }
    reactions.clear();
  }

  private void schedule(Consumer<Reaction<T>> settled, Reaction<T> reaction) {
    loop.queueMicrotask(() -> settled.accept(reaction));
  }
}
