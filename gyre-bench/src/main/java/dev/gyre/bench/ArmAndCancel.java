package dev.gyre.bench;

import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Among many live timers, the loop cancels one at random and arms another in its place. */
@State(Scope.Benchmark)
public class ArmAndCancel {
  @Param({"gyre", "netty", "vertx", "jdk"})
  public String contender;

  @Param("1000000")
  public int live;

  private static final long HOUR = 3_600_000;
  private static final int DURATIONS = 1000;

  private final SplittableRandom random = new SplittableRandom(1);
  private final Batch batch = new Batch();
  private Loop loop;
  private Loop.Timers timers;
  private Runnable replace;

  @Setup
  public void start() throws InterruptedException {
    loop = Loop.start(contender);
    timers = loop.timers(live, () -> {});
    replace = loop.poster(this::replaceBatch);
    loop.poster(this::armAll).run();
    replace();
  }

  private void armAll() {
    for (int slot = 0; slot < live; slot++) {
      arm(slot);
    }
  }

  private void arm(int slot) {
    timers.arm(slot, HOUR + random.nextInt(DURATIONS));
  }

  private void replaceBatch() {
    do {
      int slot = random.nextInt(live);
      if (!timers.cancel(slot)) {
        throw new IllegalStateException("Timer " + slot + " was not live.");
      }
      arm(slot);
    } while (batch.count());
  }

  @Benchmark
  @OperationsPerInvocation(Batch.SIZE)
  public void replace() throws InterruptedException {
    replace.run();
    batch.await();
  }

  @TearDown
  public void stop() {
    loop.stop();
  }
}
