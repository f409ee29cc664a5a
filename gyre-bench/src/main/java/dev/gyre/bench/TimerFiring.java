package dev.gyre.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The loop arms a batch of 1 ms timers and fires them all. Both are timed. */
@State(Scope.Benchmark)
public class TimerFiring {
  @Param({"gyre", "netty", "vertx", "jdk"})
  public String contender;

  private final Batch batch = new Batch();
  private Loop loop;
  private Runnable armAll;

  @Setup
  public void start() {
    loop = Loop.start(contender);
    Loop.Timers timers = loop.timers(Batch.SIZE, batch::count);
    armAll =
        loop.poster(
            () -> {
              for (int slot = 0; slot < Batch.SIZE; slot++) {
                timers.arm(slot, 1);
              }
            });
  }

  @Benchmark
  @OperationsPerInvocation(Batch.SIZE)
  public void fire() throws InterruptedException {
    armAll.run();
    batch.await();
  }

  @TearDown
  public void stop() {
    loop.stop();
  }
}
