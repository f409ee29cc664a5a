package dev.gyre.node.stdin;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.node.engine.Callback;
import dev.gyre.node.engine.JsError;
import dev.gyre.node.host.Binding;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.Stdio;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Reads one chunk each time it is asked. A read can block for ever and cannot be cancelled, so it
 * has a thread of its own, which keeps neither the loop nor the JVM alive.
 */
public final class StdinBinding implements Binding {
  private static final int PATIENCE_SECONDS = 2;
  private static final Operation.Kind KIND =
      new Operation.Kind("stdin", null, false).touching(Footprint.NOTHING);

  private final byte[] chunk = new byte[64 * 1024];
  private final ExecutorService reader = Executors.newSingleThreadExecutor(StdinBinding::daemon);
  private final EventLoop loop;
  private final Stdio stdio;
  private final Handle handle;

  /**
   * A virtual clock would race past input that is on its way. So each read is an operation that the
   * world waits for, until one shows that the other end is silent.
   */
  private boolean waitsForInput;

  public StdinBinding(Host host) {
    loop = host.loop();
    stdio = host.program().stdio();
    handle = loop.openHandle("stdin").unref();
    waitsForInput = !(host.world() instanceof RealWorld) && !stdio.isTerminal().test(0);
    host.onClose(reader::shutdown);
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "gyre-stdin");
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public void export(Exports exports) {
    exports.action("read", args -> read(args.callback(0)));
    exports.action("keepAlive", args -> keepAlive(args.bool(0)));
  }

  private void keepAlive(boolean wanted) {
    if (wanted) {
      handle.ref();
    } else {
      handle.unref();
    }
  }

  private void read(Callback callback) {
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
      int count = stdio.in().read(chunk);
      byte[] bytes = count < 0 ? null : Arrays.copyOf(chunk, count);
      return () -> callback.call(null, bytes);
    } catch (IOException failure) {
      JsError error =
          new JsError(JsError.Type.ERROR, "Cannot read standard input: " + failure.getMessage())
              .with("code", "EIO")
              .with("syscall", "read");
      return () -> callback.call(error);
    }
  }
}
