package dev.gyre.bench.embed;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.gyre.node.embed.Gyre;
import dev.gyre.node.embed.JsException;
import dev.gyre.node.embed.JsModule;
import dev.gyre.node.embed.JsPool;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/**
 * Calls from 16 threads, some of them careless, on a pool whose runtimes take several at once. It
 * fails if a call does not end as it should, or if the host's heap, threads or descriptors grow.
 */
public final class Soak {
  private static final int THREADS = 16;
  private static final int RUNTIMES = 2;

  /** One in so many spins, and one hoards. Each costs a runtime. */
  private static final int RARE = 50_000;

  private record Usage(long heapMegabytes, int threads, long descriptors, long children) {
    static Usage now() {
      var memory = ManagementFactory.getMemoryMXBean();
      memory.gc();
      var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
      return new Usage(
          memory.getHeapMemoryUsage().getUsed() >> 20,
          // The JDK keeps a thread for a minute after each child that it waited for.
          (int)
              Thread.getAllStackTraces().keySet().stream()
                  .filter(thread -> !thread.getName().startsWith("process reaper"))
                  .count(),
          system.getOpenFileDescriptorCount(),
          ProcessHandle.current().children().count());
    }

    boolean isLevelWith(Usage before) {
      return heapMegabytes <= before.heapMegabytes + 8
          && threads <= before.threads + 2
          && descriptors <= before.descriptors + 2
          && children == before.children;
    }
  }

  private final Map<String, Integer> outcomes = new ConcurrentHashMap<>();
  private final AtomicInteger next = new AtomicInteger();
  private final JsPool pool;
  private final JsModule work;

  private Soak(JsPool pool) {
    this.pool = pool;
    this.work = pool.module("./work.js");
  }

  /** Takes a mode, the programs' folder, and the number of calls. */
  public static void main(String[] args) throws InterruptedException {
    int calls = Integer.parseInt(args[2]);
    long began = System.nanoTime();
    boolean hasPassed;
    try (JsPool pool =
        Callers.builder(args[0], Path.of(args[1]))
            .heapLimit(64 << 20)
            .preload("./work.js")
            .startPool(RUNTIMES, 4, 1000)) {
      Soak soak = new Soak(pool);
      Usage before = soak.callUntil(calls / 10);
      Usage after = soak.callUntil(calls);
      System.out.printf(
          "%s, %,d calls in %d s, %d restarts: %s%nAfter a tenth: %s%nAt the end: %s%n",
          args[0],
          calls,
          TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began),
          pool.stats().restarts(),
          new TreeMap<>(soak.outcomes),
          before,
          after);
      hasPassed =
          after.isLevelWith(before)
              && soak.outcomes.keySet().stream().noneMatch(outcome -> outcome.startsWith("WRONG"))
              && soak.outcomes.values().stream().mapToInt(count -> count).sum() == calls
              && pool.stats().running() == 0;
    }
    System.exit(hasPassed ? 0 : 1);
  }

  /** Returns the usage once the pool is whole again, and its idle threads have ended. */
  private Usage callUntil(int end) throws InterruptedException {
    Callers.run(
        THREADS,
        () -> {
          for (int id = next.getAndIncrement(); id < end; id = next.getAndIncrement()) {
            call(id);
          }
        });
    next.set(end);
    for (int tries = 0; tries < 600 && pool.stats().ready() < RUNTIMES; tries++) {
      Thread.sleep(100);
    }
    Thread.sleep(3000);
    return Usage.now();
  }

  private void call(int id) {
    if (id % RARE == 1000) {
      // Its deadline must outlast any wait in the queue, or it would never spin.
      JsModule brief = work.withDeadline(Duration.ofSeconds(2));
      expect("spun", brief.call("spin", Object.class), TimeoutException.class::isInstance);
    } else if (id % RARE == RARE / 2) {
      expect("hoarded", work.call("hoard", Object.class), end -> hasCode(end, "ERR_HEAP_LIMIT"));
    } else if (id % 100 == 1) {
      expect("threw", work.call("fail", Object.class, id), end -> says(end, "no order " + id));
    } else if (id % 100 == 2) {
      CompletableFuture<Object> waiting = work.call("wait", Object.class, Gyre.SIGNAL);
      // Half are cancelled at once, and half when they have had time to start.
      LockSupport.parkNanos(id % 200 == 2 ? 0 : 200_000);
      waiting.cancel(true);
      expect("cancelled", waiting, CancellationException.class::isInstance);
    } else if (id % 10 == 3) {
      expect("answered", work.call("later", Integer.class, id), end -> end.equals(id));
    } else {
      var customer = new CallRates.Question(id, "Ada");
      var answer = new CallRates.Answer(id, "Hello, Ada");
      expect("answered", work.call("greet", CallRates.Answer.class, customer), answer::equals);
    }
  }

  private static boolean hasCode(Object end, String code) {
    return end instanceof JsException error && error.code().filter(code::equals).isPresent();
  }

  private static boolean says(Object end, String message) {
    return end instanceof JsException error && error.jsMessage().equals(message);
  }

  private void expect(String kind, CompletableFuture<?> call, Predicate<Object> isRight) {
    Object end = call.<Object>handle((value, failure) -> failure == null ? value : failure).join();
    String wrong = end instanceof Throwable failure ? failure.getMessage() : "another's answer";
    outcomes.merge(isRight.test(end) ? kind : "WRONG, not " + kind + ": " + wrong, 1, Integer::sum);
  }
}
