package dev.gyre.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A chain of tasks, each of which queues the next from the loop's own thread. */
@State(Scope.Benchmark)
public class SameThreadTask {
  @Param({"gyre-immediate", "gyre", "netty", "vertx", "jdk"})
  public String contender;

  private final Batch batch = new Batch();
  private Loop loop;
  private Runnable begin;
  private Runnable next;

  @Setup
  public void start() {
    loop = Loop.start(contender);
    Runnable step = this::step;
    begin = loop.poster(step);
    next = loop.scheduler(step);
  }

  private void step() {
    if (batch.count()) {
      next.run();
    }
  }

  @Benchmark
  @OperationsPerInvocation(Batch.SIZE)
  public void chain() throws InterruptedException {
    begin.run();
    batch.await();
  }

  @TearDown
  public void stop() {
    loop.stop();
  }
}
