package dev.gyre.node.budget;

import dev.gyre.node.engine.realm.Agent;
import dev.gyre.node.engine.realm.JsError;
import dev.gyre.node.engine.realm.Thrown;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What long or large work in Java asks before it goes on, on a loop's thread or a worker's. */
public final class Pace {
  /** Whoever the work is for. Any thread may ask. */
  public interface Client {
    boolean hasGivenUp();

    /** Returns the most bytes that one piece of work may take. */
    long room();
  }

  /** A shorter job may serve others too, as a promise in a cache does. */
  private static final long ALWAYS_ALLOWED_NANOS = 1_000_000_000;

  private static final long ALWAYS_ALLOWED_BYTES = 1 << 20;

  private static final ThreadLocal<Pace> HERE = new ThreadLocal<>();

  private final Supplier<? extends Client> client;
  private final boolean isJob;
  private final long began = System.nanoTime();

  private Pace(Supplier<? extends Client> client, boolean isJob) {
    this.client = client;
    this.isJob = isJob;
  }

  /** Says whom this loop's thread works for at any moment. */
  public static void serve(Supplier<? extends Client> current) {
    HERE.set(new Pace(current, false));
  }

  /** Returns null in a program that is not embedded. */
  public static @Nullable Client client() {
    Pace pace = HERE.get();
    return pace == null ? null : pace.client.get();
  }

  /** Returns work that is done for this thread's client, on whichever thread. */
  public static <T> Callable<T> forClient(Callable<T> work) {
    Client client = client();
    if (client == null) {
      return work;
    }
    return () -> {
      Pace outer = HERE.get();
      HERE.set(new Pace(() -> client, true));
      try {
        return work.call();
      } finally {
        HERE.set(outer);
      }
    };
  }

  /** Throws if the work is to stop. Call it every millisecond or so. */
  public static void heed() {
    Agent.heedInterrupts();
    Pace pace = HERE.get();
    if (pace != null
        && pace.isJob
        && (Thread.currentThread().isInterrupted()
            || (pace.client.get().hasGivenUp()
                && System.nanoTime() - pace.began > ALWAYS_ALLOWED_NANOS))) {
      throw new JsError(JsError.Type.ERROR, "The operation was aborted").with("code", "ABORT_ERR");
    }
  }

  /** Returns whether this is an error for the script or its end, as {@link #heed} may throw. */
  public static boolean isForTheScript(Exception thrown) {
    return thrown instanceof JsError
        || thrown instanceof Exit
        || thrown instanceof Cut
        || Thrown.of(thrown) != null;
  }

  /** Throws if so many bytes are more than the client may have. */
  public static void claim(long bytes) {
    Client client = bytes < ALWAYS_ALLOWED_BYTES ? null : client();
    if (client != null && bytes > client.room()) {
      throw new JsError(
              JsError.Type.RANGE_ERROR,
              "This needs " + (bytes >> 20) + " MB, which is more than the host's heapLimit allows")
          .with("code", "ERR_HEAP_LIMIT");
    }
  }
}
