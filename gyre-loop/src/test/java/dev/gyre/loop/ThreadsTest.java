package dev.gyre.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadsTest {
  private final EventLoop loop = EventLoop.create();

  /**
   * Each post waits for the one before, so the loop sleeps between them and one lost wake-up hangs.
   */
  @Test
  void noWakeUpIsLost() {
    Handle open = loop.openHandle("poster");
    List<Integer> seen = new ArrayList<>();
    Semaphore ran = new Semaphore(0);
    new Thread(
            () -> {
              for (int i = 0; i < 20_000; i++) {
                int number = i;
                loop.execute(() -> seen.add(number));
                loop.execute(ran::release);
                ran.acquireUninterruptibly();
              }
              loop.execute(open::close);
            })
        .start();
    loop.run();

    assertThat(seen).isEqualTo(IntStream.range(0, 20_000).boxed().toList());
  }

  @Test
  void postsOfManyThreadsEachRunOnceAndInTheirOrder() {
    List<List<Integer>> seen = new ArrayList<>();
    for (int poster = 0; poster < 4; poster++) {
      List<Integer> own = new ArrayList<>();
      seen.add(own);
      Handle open = loop.openHandle("poster");
      new Thread(
              () -> {
                IntStream.range(0, 50_000).forEach(number -> loop.execute(() -> own.add(number)));
                loop.execute(open::close);
              })
          .start();
    }
    loop.run();

    assertThat(seen).containsOnly(IntStream.range(0, 50_000).boxed().toList());
  }

  /** The counts are at the edges of the inbox's arrays. */
  @ParameterizedTest
  @ValueSource(ints = {1, 1023, 1024, 1025, 2048, 3000})
  void pollRunsAllThatWasPostedBeforeItAndNothingLater(int count) {
    List<String> seen = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      loop.execute(
          () -> {
            seen.add("first");
            loop.execute(() -> seen.add("second"));
          });
    }
    loop.setImmediate(() -> seen.add("check"));
    loop.run();

    assertThat(seen.subList(0, count)).containsOnly("first");
    assertThat(seen.get(count)).isEqualTo("check");
    assertThat(seen.subList(count + 1, seen.size())).hasSize(count).containsOnly("second");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1022, 1023, 1024, 3000})
  void stopDropsTheWaitingPostsAndRefusesMore(int waiting) {
    AtomicInteger ran = new AtomicInteger();
    loop.execute(loop::stop);
    for (int i = 0; i < waiting; i++) {
      loop.execute(ran::incrementAndGet);
    }
    loop.run();

    assertThat(ran).hasValue(0);
    assertThatThrownBy(() -> loop.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void postThatRacesTheEndEitherRunsOrIsRefused() throws InterruptedException {
    for (int round = 0; round < 300; round++) {
      EventLoop ending = EventLoop.create();
      AtomicInteger owed = new AtomicInteger();
      Thread poster =
          new Thread(
              () -> {
                try {
                  for (int i = 0; i < 200; i++) {
                    ending.execute(owed::decrementAndGet);
                    owed.incrementAndGet();
                  }
                } catch (RejectedExecutionException ended) {
                  // This post and the rest are not owed.
                }
              });
      ending.run(poster::start);
      poster.join();

      assertThat(owed).hasValue(0);
    }
  }

  @Test
  void callFromAnotherThreadFailsAndSaysWhatToDo() {
    Timer timer = loop.setTimeout(() -> {}, Duration.ZERO);
    Immediate immediate = loop.setImmediate(() -> {});
    Handle handle = loop.openHandle("handle");
    Promise<String> promise = Promise.resolve(loop, "");
    List<Runnable> calls =
        List.of(
            loop::run,
            loop::stop,
            loop::now,
            () -> loop.nextTick(() -> {}),
            () -> loop.submit(() -> ""),
            timer::cancel,
            timer::refresh,
            immediate::unref,
            handle::close,
            promise::toCompletionStage,
            () -> promise.then(String::length));

    for (Runnable call : calls) {
      assertThatThrownBy(
              CompletableFuture.runAsync(call, task -> new Thread(task, "stranger").start())::join)
          .cause()
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContainingAll("\"stranger\"", "EventLoop.execute");
    }
  }

  @Test
  void poolHasFourThreads() {
    CountDownLatch allBusy = new CountDownLatch(4);
    Set<Thread> workers = new HashSet<>();
    for (int i = 0; i < 12; i++) {
      loop.submit(
              () -> {
                allBusy.countDown();
                allBusy.await();
                return Thread.currentThread();
              })
          .thenAccept(workers::add);
    }
    loop.run();

    assertThat(workers).hasSize(4).doesNotContain(Thread.currentThread());
  }

  @Test
  void idleLoopSleepsAndItsTimerIsNotEarly() {
    List<Long> polls = new ArrayList<>();
    loop.observe(
        new Observer() {
          @Override
          public void phase(Phase phase, long turn) {
            if (phase == Phase.POLL) {
              polls.add(turn);
            }
          }
        });
    long start = System.nanoTime();
    loop.setTimeout(() -> {}, Duration.ofMillis(30));
    loop.run();

    assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(30_000_000);
    assertThat(polls).hasSizeLessThan(4);
  }
}
