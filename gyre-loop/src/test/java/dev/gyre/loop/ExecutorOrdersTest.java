package dev.gyre.loop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Orders;
import dev.gyre.loop.search.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A search sees the orders that real pools could give, and no others. */
@SuppressWarnings("FutureReturnValueIgnored")
class ExecutorOrdersTest {
  private interface Program {
    void run(EventLoop loop, Function<String, Runnable> log) throws Exception;
  }

  private static List<String> orders(Program program) {
    Report<List<String>> report =
        Orders.results(
            Bounds.DEFAULT,
            loop -> {
              List<String> log = new ArrayList<>();
              try {
                program.run(loop, label -> () -> log.add(label));
              } catch (Exception failure) {
                // The search's own way of ending a run must get past this.
                log.add(failure.toString());
              }
              return log;
            });
    assertThat(report.isExhaustive()).isTrue();
    return report.outcomes().stream().map(log -> String.join("", log)).toList();
  }

  private static List<String> threeTasksOn(int threads) {
    return orders(
        (loop, log) -> {
          Executor pool = loop.newExecutor(threads);
          List.of("a", "b", "c").forEach(label -> pool.execute(log.apply(label)));
        });
  }

  @Test
  void aTaskCannotStartUntilAThreadIsFree() {
    assertThat(threeTasksOn(1)).containsExactly("abc");
    assertThat(threeTasksOn(2)).containsExactlyInAnyOrder("abc", "acb", "bac", "bca");
    assertThat(threeTasksOn(3)).hasSize(6).startsWith("abc");
  }

  @Test
  void twoExecutorsRaceAndEachKeepsItsOrder() {
    Program program =
        (loop, log) -> {
          Executor first = loop.newExecutor();
          first.execute(log.apply("a"));
          first.execute(log.apply("b"));
          loop.newExecutor().execute(log.apply("x"));
        };
    assertThat(orders(program)).containsExactlyInAnyOrder("abx", "axb", "xab");
  }

  private static List<String> taskAndTimeout(int threads, long millis) {
    return orders(
        (loop, log) -> {
          LoopExecutor pool = loop.newExecutor(threads);
          pool.execute(log.apply("a"));
          pool.schedule(log.apply("t"), millis, MILLISECONDS);
        });
  }

  @Test
  void aTaskCanLoseToAShortTimeoutButNotToAGenerousOne() {
    assertThat(taskAndTimeout(2, 20)).containsExactly("at", "ta");
    assertThat(taskAndTimeout(2, 1_000)).containsExactly("at");
    assertThat(taskAndTimeout(1, 20)).containsExactly("at");
  }

  @Test
  void codeThatWaitedRacesWithTheOtherTasks() {
    Program program =
        (loop, log) -> {
          LoopExecutor pool = loop.newExecutor(2);
          Future<?> first = pool.submit(log.apply("a"));
          pool.execute(log.apply("b"));
          first.get(1, SECONDS);
          log.apply("m").run();
        };
    assertThat(orders(program)).containsExactlyInAnyOrder("amb", "abm", "bam");
  }

  @Test
  void theDateIsNoLaterThanAStallCouldMakeIt() {
    Program program =
        (loop, log) -> {
          LoopExecutor pool = loop.newExecutor(2);
          Instant began = loop.instantSource().instant();
          pool.scheduleAtFixedRate(() -> {}, 0, 400, MILLISECONDS);
          Instant ran = pool.schedule(loop.instantSource()::instant, 1, SECONDS).get();
          log.apply(Duration.between(began, ran).toSeconds() + " s").run();
          pool.shutdown();
        };
    assertThat(orders(program)).containsExactly("1 s");
  }

  @Test
  void awaitingAnotherThreadsStageIsNoSearch() {
    Program program = (loop, log) -> loop.await(CompletableFuture.runAsync(() -> {}));
    assertThatThrownBy(() -> orders(program)).hasMessageContaining("cannot steer that thread");
  }

  @Test
  void aLostUpdateInAChainIsFoundAndReplayed() {
    Consumer<EventLoop> program =
        loop -> {
          Executor pool = loop.newExecutor(2);
          int[] balance = {0};
          for (int i = 0; i < 2; i++) {
            CompletableFuture.supplyAsync(() -> balance[0], pool)
                .thenAcceptAsync(seen -> balance[0] = seen + 1, pool);
          }
          loop.onExit(() -> assertThat(balance[0]).isEqualTo(1));
        };
    String message = catchThrowable(() -> Orders.check(program)).getMessage();
    String token = message.replaceFirst("(?s).*replay\\(\"([^\"]+)\".*", "$1");

    assertThat(message).containsPattern("task 2 \\(ExecutorOrdersTest.java:\\d+\\) is held up");
    assertThatThrownBy(() -> Orders.replay(token, program)).hasMessageContaining("but was: 2");
  }
}
