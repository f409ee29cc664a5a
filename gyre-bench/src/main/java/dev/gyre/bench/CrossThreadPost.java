package dev.gyre.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One thread posts tasks as fast as it can, and waits until the loop has run them. */
@State(Scope.Benchmark)
public class CrossThreadPost {
  @Param({"gyre", "netty", "vertx", "jdk"})
  public String contender;

  private final Batch batch = new Batch();
  private Loop loop;
  private Runnable post;

  @Setup
  public void start() {
    loop = Loop.start(contender);
    post = loop.poster(batch::count);
  }

  @Benchmark
  @OperationsPerInvocation(Batch.SIZE)
  public void post() throws InterruptedException {
    for (int i = 0; i < Batch.SIZE; i++) {
      post.run();
    }
    batch.await();
  }

  @TearDown
  public void stop() {
    loop.stop();
  }
}
