package dev.gyre.net;

import dev.gyre.loop.world.Poller;
import dev.gyre.loop.world.World;
import io.netty.channel.IoRegistration;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/**
 * Netty's event loop, turned by the poll phase on the loop's own thread. Netty only finds out which
 * sockets are ready. Their callbacks are handed to the loop, because Netty would swallow what they
 * throw, and ticks must run between them.
 */
final class NettyPoller implements Poller {
  /** Netty rounds to the nearest millisecond, and would spin through what it rounded off. */
  private static final long ROUND_UP = 499_999;

  private final ManualIoEventLoop netty =
      new ManualIoEventLoop(Thread.currentThread(), NioIoHandler.newFactory()) {
        /** Netty clears an interrupt unless this tells it to stop waiting first. */
        @Override
        protected boolean canBlock() {
          return !Thread.currentThread().isInterrupted();
        }
      };

  private final Set<RealSocket<?>> open = new LinkedHashSet<>();
  private final List<Runnable> found = new ArrayList<>();
  private boolean hasClosed;

  @Override
  public boolean poll(Duration timeout, World.Events events) {
    if (timeout.isZero()) {
      if (open.isEmpty() && !hasClosed) {
        return false;
      }
      netty.runNow();
    } else {
      netty.run(timeout.toNanos() + ROUND_UP);
    }
    hasClosed = false;
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("The event loop's thread was interrupted.");
    }
    boolean any = !found.isEmpty();
    for (Runnable callback : found) {
      events.ready(callback);
    }
    found.clear();
    return any;
  }

  IoRegistration register(RealSocket<?> socket, NioIoHandle handle) throws IOException {
    // On its own thread, Netty registers before it returns.
    Future<IoRegistration> registration = netty.register(handle);
    if (!registration.isSuccess()) {
      throw new IOException(registration.cause());
    }
    open.add(socket);
    return registration.getNow();
  }

  void ready(Runnable callback) {
    found.add(callback);
  }

  /** The JDK gives back the descriptor of a closed socket only when the selector next runs. */
  void closed(RealSocket<?> socket) {
    open.remove(socket);
    hasClosed = true;
  }

  /** Gives back descriptors now. Sockets that are ready will be found again by the next poll. */
  void releaseClosed() {
    netty.runNow();
    found.clear();
  }

  @Override
  public void wakeUp() {
    netty.wakeup();
  }

  @Override
  public void close() {
    List.copyOf(open).forEach(RealSocket::close);
    Future<?> terminated = netty.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    while (!terminated.isDone()) {
      netty.runNow();
    }
  }
}
