package dev.gyre.node.embed.isolated;

import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.JsException;
import dev.gyre.node.embed.calls.HostFunction;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the host's functions for one child. Its loop waits for each, so they come one at a time.
 * They have a thread apart from the reader, which must still hear of it when one blocks.
 */
final class Invocations {
  /** More than one is needed only while functions ignore an interrupt. */
  private static final int MOST_THREADS = 64;

  private static final ThreadLocal<Invocations> OWNER = new ThreadLocal<>();

  private final Peer peer;
  private final Map<Long, Future<?>> running = new ConcurrentHashMap<>();
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          0, MOST_THREADS, 10, TimeUnit.SECONDS, new SynchronousQueue<>(), this::newThread);

  Invocations(Peer peer) {
    this.peer = peer;
  }

  /** The reader makes it, and has the host's class loader. */
  private Thread newThread(Runnable body) {
    Thread thread =
        Threads.create(
            "gyre-functions",
            () -> {
              OWNER.set(this);
              body.run();
            });
    thread.setContextClassLoader(Thread.currentThread().getContextClassLoader());
    return thread;
  }

  void begin(
      long number,
      HostFunction function,
      @Nullable Object context,
      List<@Nullable Object> arguments) {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              try {
                return peer.answer(number, function.call(context, arguments), null);
              } catch (JsException failure) {
                return peer.answer(number, null, failure);
              } catch (OutOfMemoryError exhausted) {
                return peer.answer(
                    number,
                    null,
                    new JsException("OutOfMemoryError", "", null, null, Map.of(), exhausted));
              } finally {
                running.remove(number);
              }
            });
    running.put(number, task);
    threads.execute(task);
  }

  void interrupt(long number) {
    Future<?> task = running.remove(number);
    if (task != null) {
      task.cancel(true);
    }
  }

  boolean isOwnThread() {
    return equals(OWNER.get());
  }

  void close() {
    threads.shutdownNow();
  }
}
