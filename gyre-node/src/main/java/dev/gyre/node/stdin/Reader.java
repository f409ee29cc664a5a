package dev.gyre.node.stdin;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;
import dev.gyre.os.JdkFailures;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Reads one chunk each time it is asked. A read can block for ever and cannot be cancelled, so it
 * has a thread of its own, which keeps neither the loop nor the JVM alive.
 */
final class Reader {
  private static final int PATIENCE_SECONDS = 2;
  private static final Operation.Kind KIND =
      new Operation.Kind("stdin", null, false).touching(Footprint.NOTHING);

  private final byte[] chunk = new byte[64 * 1024];
  private final ExecutorService reader = Executors.newSingleThreadExecutor(Reader::daemon);
  private final EventLoop loop;
  private final InputStream source;
  private final Handle handle;

  /**
   * A virtual clock would race past input that is on its way. So each read is an operation that the
   * world waits for, until one shows that the other end is silent.
   */
  private boolean waitsForInput;

  Reader(Host host, InputStream source, boolean isTerminal) {
    loop = host.loop();
    this.source = source;
    handle = loop.openHandle("stdin").unref();
    waitsForInput = !host.machine().keepsRealTime() && !isTerminal;
    host.onClose(reader::shutdown);
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(null, work, "gyre-stdin", 0, false);
    thread.setDaemon(true);
    return thread;
  }

  void keepAlive(boolean wanted) {
    if (wanted) {
      handle.ref();
    } else {
      handle.unref();
    }
  }

  void read(Callback callback) {
    CompletableFuture<Runnable> result =
        CompletableFuture.supplyAsync(() -> readFor(callback), reader);
    if (waitsForInput) {
      await(result);
    } else {
      postWhenDone(result);
    }
  }

  private void await(CompletableFuture<Runnable> result) {
    loop.submit(
        KIND,
        () -> result.get(PATIENCE_SECONDS, TimeUnit.SECONDS),
        new Operation.Callback<Runnable>() {
          @Override
          public void succeeded(Runnable delivery) {
            delivery.run();
          }

          @Override
          public void failed(Throwable silence) {
            waitsForInput = false;
            postWhenDone(result);
          }
        });
  }

  /** The only failure to expect is the loop's refusal, when the program has ended first. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private void postWhenDone(CompletableFuture<Runnable> result) {
    result.thenAccept(loop::execute);
  }

  private Runnable readFor(Callback callback) {
    try {
      int count = source.read(chunk);
      byte[] bytes = count < 0 ? null : Arrays.copyOf(chunk, count);
      return () -> callback.call(null, bytes);
    } catch (IOException failure) {
      String code = String.valueOf(JdkFailures.errnoOf(failure));
      return () -> callback.call(code);
    }
  }
}
