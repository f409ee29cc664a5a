package dev.gyre.node.embed;

import dev.gyre.node.budget.Threads;
import dev.gyre.node.engine.realm.Misfit;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One call into JavaScript, and the future that its caller holds. */
final class Call<T> extends LoopSafeFuture<T> {
  private final Type resultType;
  private final BiConsumer<Bridge, Call<?>> start;

  final Errand errand;
  final @Nullable Duration deadline;
  final long madeAt = System.nanoTime();

  /** Completes when no runtime is working on the call any more, which may be after a deadline. */
  final CompletableFuture<Boolean> over = new CompletableFuture<>();

  volatile boolean started;

  /** Makes a call that begins an errand. */
  Call(Type resultType, Duration deadline, BiConsumer<Bridge, Call<?>> start) {
    this(new Errand(), resultType, deadline, start);
  }

  Call(
      Errand errand,
      Type resultType,
      @Nullable Duration deadline,
      BiConsumer<Bridge, Call<?>> start) {
    this.errand = errand;
    this.resultType = resultType;
    this.deadline = deadline;
    this.start = start;
    if (deadline != null) {
      Future<?> timer = Threads.after(deadline, () -> completeExceptionally(late(deadline)));
      var unused = handle((result, failure) -> timer.cancel(false));
    }
  }

  private static TimeoutException late(Duration deadline) {
    return new TimeoutException(
        "JavaScript gave no answer in time. The call's deadline is "
            + deadline.toMillis()
            + " ms.");
  }

  /** Returns how long it has until its deadline, which may be less than nothing. */
  Duration timeLeft() {
    return deadline == null ? Duration.ZERO : deadline.minusNanos(System.nanoTime() - madeAt);
  }

  /** Call it on the loop's thread. */
  void start(Bridge bridge) {
    started = true;
    if (!isDone()) {
      start.accept(bridge, this);
    }
  }

  /** Takes a copy of the result. */
  @SuppressWarnings({"unchecked", "NullAway"}) // T is resultType, and JavaScript may give null.
  void succeed(@Nullable Object copy) {
    T result;
    try {
      result = (T) Types.convert(copy, resultType);
    } catch (RuntimeException unfit) {
      fail(unfit instanceof Misfit misfit ? misfit.forJava("result") : unfit);
      return;
    }
    over.complete(true);
    complete(result);
  }

  /** Returns false if the call had already ended. */
  boolean fail(Throwable failure) {
    over.complete(true);
    return completeExceptionally(failure);
  }
}
