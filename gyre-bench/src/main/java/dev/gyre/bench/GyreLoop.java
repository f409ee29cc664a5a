package dev.gyre.bench;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Timer;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.net.Connection;
import dev.gyre.net.NetException;
import dev.gyre.net.Network;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Gyre's loop, with its default settings. */
final class GyreLoop implements Loop {
  private record Running(EventLoop loop, RealWorld world) {}

  private final boolean usesImmediates;
  private final EventLoop loop;
  private final RealWorld world;

  GyreLoop(boolean usesImmediates) {
    CompletableFuture<Running> started = new CompletableFuture<>();
    Thread thread = new Thread(() -> run(started), "gyre");
    thread.setDaemon(true);
    thread.start();
    Running running = started.join();
    this.usesImmediates = usesImmediates;
    this.loop = running.loop();
    this.world = running.world();
  }

  private static void run(CompletableFuture<Running> started) {
    RealWorld world = RealWorld.create();
    EventLoop loop = EventLoop.create(world);
    loop.openHandle("benchmark");
    loop.run(() -> started.complete(new Running(loop, world)));
  }

  /** Listens on {@code address}, and returns the address that was bound. */
  SocketAddress listen(SocketAddress address, Consumer<Connection> accepted) {
    return CompletableFuture.supplyAsync(
            () -> {
              try {
                return Network.create(loop, world).listen(address, accepted).address();
              } catch (NetException failure) {
                throw new IllegalStateException(failure);
              }
            },
            loop)
        .join();
  }

  @Override
  public Runnable poster(Runnable task) {
    return () -> loop.execute(task);
  }

  @Override
  public Runnable scheduler(Runnable task) {
    return usesImmediates ? () -> loop.setImmediate(task) : () -> loop.nextTick(task);
  }

  @Override
  public Timers timers(int slots, Runnable callback) {
    Timer[] timers = new Timer[slots];
    return new Timers() {
      @Override
      public void arm(int slot, long millis) {
        timers[slot] = loop.setTimeout(callback, Duration.ofMillis(millis));
      }

      @Override
      public boolean cancel(int slot) {
        boolean waiting = timers[slot].isArmed();
        timers[slot].cancel();
        return waiting;
      }
    };
  }

  @Override
  public void stop() {
    loop.execute(loop::stop);
  }
}
