package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.world.Footprint;
import dev.gyre.loop.world.Work;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Blocking work on the worker pool, and the callback that hears its result in a poll phase. */
public final class Operation<T> extends Task implements Work {
  /**
   * What an operation does, for observers and worlds.
   *
   * @param name such as {@code open} or {@code read}
   * @param path the file that it works on, if any
   * @param brief whether it is about one system call, which Node would finish within a turn
   */
  public record Kind(String name, @Nullable String path, boolean brief, Footprint footprint) {
    /** Work of any length that has no name. */
    public static final Kind WORK = new Kind("work", null, false);

    /** A kind that may touch anything. */
    public Kind(String name, @Nullable String path, boolean brief) {
      this(name, path, brief, Footprint.ANYTHING);
    }

    /** Returns this kind with a narrower footprint, which spares a search needless schedules. */
    public Kind touching(Footprint narrower) {
      return new Kind(name, path, brief, narrower);
    }

    /** Returns the kind of one system call on a file. */
    public static Kind file(String name, @Nullable String path) {
      return new Kind(name, path, true);
    }
  }

  /** Hears how an operation ended, on the loop's thread. */
  public interface Callback<T> {
    void succeeded(T value);

    void failed(Throwable failure);

    /**
     * Returns whether the call that was made, with its ticks and promise jobs, did nothing but
     * submit the next step of a larger job. A search need not try such calls in every order.
     */
    default boolean wasInnerStep() {
      return false;
    }
  }

  private final Kind kind;
  private final Callable<T> work;
  private final Callback<T> callback;
  private @Nullable Runnable delivery;

  Operation(Kind kind, Callable<T> work, Callback<T> callback) {
    this.kind = requireNonNull(kind, "kind");
    this.work = requireNonNull(work, "work");
    this.callback = requireNonNull(callback, "callback");
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public boolean isBrief() {
    return kind.brief();
  }

  @Override
  public void perform() {
    try {
      T value = work.call();
      delivery = () -> callback.succeeded(value);
    } catch (Throwable failure) {
      delivery = () -> callback.failed(failure);
    }
  }

  @Override
  public Queue queue() {
    return Queue.IO;
  }

  @Override
  public Callback<T> callback() {
    return callback;
  }

  @Override
  void invoke() {
    requireNonNull(delivery, "The world delivered an operation that it never performed.").run();
  }
}
