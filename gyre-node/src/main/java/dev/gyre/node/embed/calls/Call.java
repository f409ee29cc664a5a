package dev.gyre.node.embed.calls;

import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.JsException;
import dev.gyre.node.engine.inspector.Pauses;
import dev.gyre.node.engine.realm.Misfit;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call into JavaScript, and the future that its caller holds. */
public final class Call<T> extends LoopSafeFuture<T> {
  /** Completes when no runtime is working on the call any more, which may be after a deadline. */
  public final CompletableFuture<Boolean> over = new CompletableFuture<>();

  public final Request request;

  /** A promise inside a result has none. */
  public final @Nullable Duration deadline;

  /** What {@link CallerContext} captured, which only the host can look into. */
  public final @Nullable Object context;

  private final long madeAt = System.nanoTime();
  private final Function<@Nullable Object, ?> fit;
  private @Nullable Throwable origin;
  private volatile @Nullable Runnable onReturn;

  /**
   * Makes a call whose time nobody keeps yet.
   *
   * @param fit makes the result of a copy
   */
  public Call(
      Request request,
      @Nullable Duration deadline,
      @Nullable Object context,
      Function<@Nullable Object, ?> fit) {
    this.request = request;
    this.deadline = deadline;
    this.context = context;
    this.fit = fit;
  }

  /** Makes a call that gives the copy itself. */
  @SuppressWarnings("NullAway") // A copy may be null.
  public Call(Request request, @Nullable Duration deadline, @Nullable Object context) {
    this(request, deadline, context, copy -> copy);
  }

  /** Has the call fail at its deadline, and its failure show this thread's stack. */
  public Call<T> begin() {
    origin = new Throwable();
    if (deadline != null) {
      expireAfter(deadline);
    }
    return this;
  }

  /** If a debugger held a script meanwhile, the time begins anew. */
  private void expireAfter(Duration time) {
    Runnable look =
        () -> {
          if (Pauses.wasWithinLast(time)) {
            expireAfter(time.toSeconds() < 1 ? Duration.ofSeconds(1) : time);
          } else {
            expire();
          }
        };
    Future<?> timer = Threads.after(time, look);
    var unused = handle((result, failure) -> timer.cancel(false));
  }

  public void expire() {
    long millis = deadline == null ? 0 : deadline.toMillis();
    completeExceptionally(
        withOrigin(
            new TimeoutException(
                "JavaScript gave no answer in time. The call's deadline is " + millis + " ms.")));
  }

  public Duration age() {
    return Duration.ofNanos(System.nanoTime() - madeAt);
  }

  /** Returns how long it has until its deadline, which may be less than nothing. */
  public Duration timeLeft() {
    return deadline == null ? Duration.ZERO : deadline.minus(age());
  }

  /** Notes the runtime that is to answer. */
  public void goTo(Runner answerer) {
    runner = answerer;
  }

  public boolean isWith(Runner answerer) {
    return answerer.equals(runner);
  }

  /** Has {@code action} run each time that a runtime gives the call back unstarted. */
  public void onReturn(Runnable action) {
    onReturn = action;
  }

  public boolean isReturnable() {
    return onReturn != null;
  }

  /** Gives the call back to its pool. With no pool, it fails. */
  public void giveBack(Throwable otherwise) {
    Runnable action = onReturn;
    if (action == null) {
      fail(otherwise);
    } else {
      action.run();
    }
  }

  /** Takes a copy of the result. */
  @SuppressWarnings({"unchecked", "NullAway"}) // fit gives a T, and JavaScript may give null.
  public void succeed(@Nullable Object copy) {
    T result;
    try {
      result = isDone() ? null : (T) fit.apply(copy);
    } catch (RuntimeException | LinkageError unfit) {
      fail(unfit instanceof Misfit misfit ? withOrigin(misfit.forJava("result")) : unfit);
      return;
    }
    over.complete(true);
    complete(result);
  }

  /** Returns false if the call had already ended. */
  public boolean fail(Throwable failure) {
    over.complete(true);
    return completeExceptionally(failure instanceof JsException ? withOrigin(failure) : failure);
  }

  /** The stack of the thread that finds a failure is only the loop's. */
  private Throwable withOrigin(Throwable failure) {
    if (origin != null) {
      StackTraceElement[] frames = origin.getStackTrace();
      failure.setStackTrace(Arrays.copyOfRange(frames, Math.min(1, frames.length), frames.length));
    }
    return failure;
  }
}
