package dev.gyre.node.embed;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A fiftieth of each soak runs by default, and all of it with {@code -Dsoak=full}. */
@Timeout(1200)
class SoakTest {
  private static final int SHARE = "full".equals(System.getProperty("soak")) ? 1 : 50;
  private static final int THREADS = 16;

  @Test
  void noAnswerIsLostDoubledOrSwapped() {
    int each = 1_000_000 / SHARE / THREADS;
    AtomicIntegerArray answers = new AtomicIntegerArray(THREADS * each);
    AtomicInteger made = new AtomicInteger();
    RuntimeBuilder builder =
        Scripts.builder().function("made", arguments -> made.incrementAndGet());
    try (JsRuntime runtime = builder.start();
        JsPool pool = builder.startPool(2, 8, THREADS * 50)) {
      List<JsModule> targets = List.of(runtime.module("./count.js"), pool.module("./count.js"));
      IntStream.range(0, THREADS)
          .mapToObj(
              thread ->
                  CompletableFuture.runAsync(
                      () -> callInBatches(targets.get(thread % 2), thread * each, each, answers),
                      body -> new Thread(body).start()))
          .toList()
          .forEach(CompletableFuture::join);
    }

    assertThat(made).hasValue(answers.length());
    assertThat(IntStream.range(0, answers.length()).filter(i -> answers.get(i) != 1)).isEmpty();
  }

  private static void callInBatches(
      JsModule module, int first, int count, AtomicIntegerArray answers) {
    for (int start = first; start < first + count; start += 50) {
      IntStream.range(start, start + 50)
          .mapToObj(
              id ->
                  module
                      .call("default", Integer.class, id)
                      .thenAccept(answer -> answers.addAndGet(id, answer == id ? 1 : 100)))
          .toList()
          .forEach(CompletableFuture::join);
    }
  }

  @Test
  void closedRuntimesLeaveNothingBehind(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path file = Files.writeString(folder.resolve("open.txt"), "text");
    RuntimeBuilder builder =
        Scripts.builder()
            .allowRead(folder)
            .allowListen("127.0.0.1", 0)
            .allowConnect("127.0.0.1", 0);
    Runnable openAndClose =
        () -> {
          try (JsRuntime runtime = builder.start()) {
            runtime.module("./busy.js").call("default", Void.class, file.toString()).join();
          }
        };
    IntStream.range(0, 20).forEach(i -> openAndClose.run());
    Usage before = Usage.now();
    IntStream.range(0, 5000 / SHARE).forEach(i -> openAndClose.run());
    Usage after = Usage.now();

    System.out.println(before + " before, " + after + " after " + 5000 / SHARE + " runtimes");
    assertThat(after.threads()).isLessThanOrEqualTo(before.threads() + 2);
    assertThat(after.descriptors()).isLessThanOrEqualTo(before.descriptors() + 2);
    assertThat(after.heapMegabytes()).isLessThanOrEqualTo(before.heapMegabytes() + 16);
  }

  private record Usage(int threads, long descriptors, long heapMegabytes) {
    static Usage now() throws InterruptedException {
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getName().matches("gyre-(loop|worker)")) {
          thread.join();
        }
      }
      var memory = ManagementFactory.getMemoryMXBean();
      var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
      long descriptors = system.getOpenFileDescriptorCount();
      memory.gc();
      return new Usage(
          ManagementFactory.getThreadMXBean().getThreadCount(),
          descriptors,
          memory.getHeapMemoryUsage().getUsed() >> 20);
    }
  }

  @Test
  void noFaultLeavesAFutureHanging() {
    for (int seed = 0; seed < 1000 / SHARE; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      List<CompletableFuture<?>> futures = new ArrayList<>();
      // No deadline of these calls can end the wait below in place of the fault.
      RuntimeBuilder builder = Scripts.builder().deadline(Duration.ofDays(1));
      if (random.nextBoolean()) {
        try (JsRuntime runtime = builder.start()) {
          runtime.module("./calls.js").call("echo", Object.class, 0).join();
          if (injectFault(runtime.module("./calls.js"), random, futures)) {
            awaitAll(futures);
          }
        }
      } else {
        try (JsPool pool = builder.startPool(2, 2, 4)) {
          injectFault(pool.module("./calls.js"), random, futures);
        }
      }
      awaitAll(futures);
    }
  }

  /** Returns whether the fault ends its runtime with no help from a close. */
  private static boolean injectFault(
      JsModule module, Random random, List<CompletableFuture<?>> futures) {
    List<String> ordinary = List.of("soon", "never", "fail", "echo");
    for (int i = random.nextInt(6); i > 0; i--) {
      futures.add(module.call(ordinary.get(random.nextInt(4)), Object.class, i));
    }
    int fault = random.nextInt(10);
    futures.add(
        switch (fault) {
          case 0, 1, 2 -> module.call("crash", Object.class);
          case 3, 4 -> module.call("exit", Object.class, 1);
          case 5 -> module.withDeadline(Duration.ofMillis(300)).call("spin", Object.class);
          case 6 -> module.withDeadline(Duration.ofMillis(1)).call("never", Object.class);
          default -> module.call(random.nextBoolean() ? "spin" : "soon", Object.class, 1);
        });
    if (fault == 5 || fault == 6) {
      awaitAll(List.of(futures.get(futures.size() - 1)));
    }
    futures.add(module.call("soon", Object.class, 0));
    return fault == 3 || fault == 4;
  }

  private static void awaitAll(List<CompletableFuture<?>> futures) {
    CompletableFuture<?> all = CompletableFuture.allOf(futures.toArray(CompletableFuture[]::new));
    assertThat(all.handle((result, failure) -> "done")).succeedsWithin(Duration.ofMinutes(1));
  }
}
