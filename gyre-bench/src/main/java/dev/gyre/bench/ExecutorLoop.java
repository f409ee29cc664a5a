package dev.gyre.bench;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Netty's event loop and the JDK's scheduler, which share an interface. */
record ExecutorLoop(ScheduledExecutorService executor, Runnable shutdown) implements Loop {
  static ExecutorLoop netty() {
    EventLoopGroup group = nettyGroup();
    return new ExecutorLoop(group.next(), () -> shutDown(group));
  }

  static EventLoopGroup nettyGroup() {
    return new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  }

  static void shutDown(EventLoopGroup group) {
    group.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
  }

  static ExecutorLoop jdk() {
    ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1);
    // Otherwise cancelled timers pile up until they are due.
    executor.setRemoveOnCancelPolicy(true);
    return new ExecutorLoop(executor, executor::shutdownNow);
  }

  @Override
  public Runnable poster(Runnable task) {
    return () -> executor.execute(task);
  }

  @Override
  public Timers timers(int slots, Runnable callback) {
    Future<?>[] timers = new Future<?>[slots];
    return new Timers() {
      @Override
      public void arm(int slot, long millis) {
        timers[slot] = executor.schedule(callback, millis, TimeUnit.MILLISECONDS);
      }

      @Override
      public boolean cancel(int slot) {
        return timers[slot].cancel(false);
      }
    };
  }

  @Override
  public void stop() {
    shutdown.run();
  }
}
