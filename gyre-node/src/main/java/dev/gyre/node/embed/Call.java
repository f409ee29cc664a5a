package dev.gyre.node.embed;

import java.lang.reflect.Type;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One call into JavaScript, and the future that its caller holds. */
final class Call<T> extends LoopSafeFuture<T> {
  private final Type resultType;
  private final @Nullable Duration deadline;
  private final BiConsumer<Bridge, Call<?>> start;

  /** Completes when no runtime is working on the call any more, which may be after a deadline. */
  final CompletableFuture<Boolean> over = new CompletableFuture<>();

  /** Only the loop's thread uses this. */
  boolean started;

  Call(Type resultType, @Nullable Duration deadline, BiConsumer<Bridge, Call<?>> start) {
    this.resultType = resultType;
    this.deadline = deadline;
    this.start = start;
    if (deadline != null) {
      var unused = orTimeout(deadline.toNanos(), TimeUnit.NANOSECONDS);
    }
  }

  /** The exception of {@link #orTimeout} says nothing. */
  @Override
  public boolean completeExceptionally(Throwable failure) {
    boolean isBare = failure instanceof TimeoutException && failure.getMessage() == null;
    return super.completeExceptionally(
        isBare && deadline != null
            ? new TimeoutException(
                "JavaScript gave no answer in time. The call's deadline is "
                    + deadline.toMillis()
                    + " ms.")
            : failure);
  }

  /** Call it on the loop's thread. */
  void start(Bridge bridge) {
    started = true;
    start.accept(bridge, this);
  }

  /** Takes a copy of the result. */
  @SuppressWarnings({"unchecked", "NullAway"}) // T is resultType, and JavaScript may give null.
  void succeed(@Nullable Object copy) {
    T result;
    try {
      result = (T) Types.convert(copy, resultType);
    } catch (RuntimeException unfit) {
      fail(unfit);
      return;
    }
    over.complete(true);
    complete(result);
  }

  void fail(Throwable failure) {
    over.complete(true);
    completeExceptionally(failure);
  }
}
