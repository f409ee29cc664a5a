package dev.gyre.loop.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.steering.Mark;
import dev.gyre.loop.steering.Token;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrdersTest {
  /** Gives callbacks that add a letter to the result. */
  private interface Log extends Function<String, Runnable> {}

  private static Report<List<String>> search(Bounds bounds, BiConsumer<EventLoop, Log> program) {
    return Orders.results(
        bounds,
        loop -> {
          List<String> log = new ArrayList<>();
          program.accept(loop, letter -> () -> log.add(letter));
          return log;
        });
  }

  private static List<String> orders(BiConsumer<EventLoop, Log> program) {
    Report<List<String>> report = search(Bounds.DEFAULT, program);
    assertThat(report.end()).isEqualTo(Report.End.EXHAUSTIVE);
    return report.outcomes().stream().map(log -> String.join("", log)).toList();
  }

  private static void work(EventLoop loop, Runnable callback) {
    loop.submit(() -> "").thenAccept(value -> callback.run());
  }

  private static Duration ms(long millis) {
    return Duration.ofMillis(millis);
  }

  @Test
  void immediateCanFallOnEitherSideOfTwoTimers() {
    assertThat(
            orders(
                (loop, log) -> {
                  loop.setTimeout(log.apply("a"), ms(0));
                  loop.setImmediate(log.apply("i"));
                  loop.setTimeout(log.apply("b"), ms(0));
                }))
        .startsWith("abi")
        .containsExactlyInAnyOrder("abi", "aib", "iab");
  }

  @Test
  void timersSwapOnlyWithinTheStallBudget() {
    Function<Integer, List<String>> withFirstAt =
        first ->
            orders(
                (loop, log) -> {
                  loop.setTimeout(log.apply("a"), ms(first));
                  loop.setTimeout(log.apply("b"), ms(1));
                });

    assertThat(withFirstAt.apply(101)).containsExactly("ba", "ab");
    assertThat(withFirstAt.apply(102)).containsExactly("ba");
  }

  @Test
  void workOutlastsATimerOnlyWithinTheBound() {
    BiConsumer<EventLoop, Log> program =
        (loop, log) -> {
          loop.setTimeout(log.apply("t"), ms(60_000));
          work(
              loop,
              () -> {
                log.apply("w").run();
                loop.setTimeout(log.apply("u"), ms(500));
              });
        };

    assertThat(orders(program)).containsExactly("wut");
    assertThat(search(Bounds.DEFAULT.withIo(ms(59_600)), program).outcomes())
        .containsExactly(List.of("w", "u", "t"), List.of("w", "t", "u"));
    assertThat(search(Bounds.DEFAULT.withIo(Bounds.UNLIMITED), program).outcomes()).hasSize(3);
  }

  @Test
  void fifthOperationCannotFinishFirst() {
    assertThat(
            orders(
                (loop, log) ->
                    List.of("a", "b", "c", "d", "e").forEach(name -> work(loop, log.apply(name)))))
        .hasSize(4 * 4 * 3 * 2)
        .noneMatch(order -> order.startsWith("e"));
  }

  @Test
  void failureNamesItsDelaysAndReplays() {
    Consumer<EventLoop> lostUpdate =
        loop -> {
          AtomicInteger stored = new AtomicInteger();
          Runnable increment =
              () ->
                  loop.submit(stored::get)
                      .thenCompose(n -> loop.submit(() -> stored.getAndSet(n + 1)));
          increment.run();
          loop.setTimeout(increment, ms(500));
          loop.onExit(() -> assertThat(stored).hasValue(2));
        };

    String message = catchThrowable(() -> Orders.check(lostUpdate)).getMessage();

    assertThat(message).contains("work is held up");
    String token = message.replaceAll("(?s).*replay\\(\"(.*)\".*", "$1");
    assertThatThrownBy(() -> Orders.replay(token, lostUpdate)).isInstanceOf(AssertionError.class);
    Orders.replay(new Token.Named(0, List.of(), 0, 0, List.of()).toString(), lostUpdate);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Orders.replay(token, loop -> {}))
        .withMessageContaining("delays a step of work that the run does not come to");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Orders.replay(token, loop -> List.of().get(0)))
        .withMessageContaining("fails in another way");
  }

  @Test
  void programThatNeverEndsFails() {
    assertThatThrownBy(() -> Orders.check(loop -> loop.openHandle("leak")))
        .hasMessageContaining("never ends");
    assertThatThrownBy(
            () ->
                Orders.check(
                    Bounds.DEFAULT.withCallbacks(500), loop -> loop.setInterval(() -> {}, ms(1))))
        .hasMessageContaining("after 500 callbacks");
  }

  private static String tokenOf(Bounds bounds, Consumer<EventLoop> program) {
    String message = catchThrowable(() -> Orders.check(bounds, program)).getMessage();
    return message.replaceAll("(?s).*replay\\(\"(.*)\".*", "$1");
  }

  @Test
  void replayKeepsTheLimitOnCallbacks() {
    Consumer<EventLoop> busy =
        loop -> IntStream.range(0, 100).forEach(i -> loop.setImmediate(() -> {}));
    String token = tokenOf(Bounds.DEFAULT.withCallbacks(50), busy);
    assertThatThrownBy(() -> Orders.replay(token, busy)).hasMessageContaining("after 50 callbacks");
  }

  @Test
  void slowWorkShowsOnTheClockWithNoTimer() {
    Report<List<String>> report =
        search(
            Bounds.DEFAULT.withIo(Bounds.UNLIMITED),
            (loop, log) ->
                work(loop, () -> log.apply(loop.now().toSeconds() > 5 ? "slow" : "quick").run()));
    assertThat(report.outcomes()).containsExactly(List.of("quick"), List.of("slow"));
    assertThat(report.findings().get(1).delays()).containsExactly("work takes 20000 ms more");
    assertThat(report.end()).isEqualTo(Report.End.UNTRIED);
    assertThat(report.untried()).singleElement().asString().contains("the time that it reads");
  }

  @Test
  void workMayRunBeforeItsCallerGoesOn() {
    Consumer<EventLoop> program =
        loop -> {
          AtomicInteger input = new AtomicInteger();
          loop.submit(input::get).thenAccept(seen -> assertThat(seen).isEqualTo(1));
          input.set(1);
        };
    String token = tokenOf(Bounds.DEFAULT, program);
    assertThatThrownBy(() -> Orders.replay(token, program)).hasMessageContaining("but was: 0");
  }

  @Test
  void versionTwoTokenKeepsItsFormat() {
    List<Mark> marks =
        List.of(new Mark("stat", 7, 0), new Mark("stat", -1, 300), new Mark("", 9, 1));
    Token token = new Token.Named(0x01020304, marks, 5, 6, List.of(50L, Long.MAX_VALUE));
    String text = "g2.AQIDBAAAAAUAAAAGAwVzdGF0AAAABwAA_____6wCAQAAAAkBMv__________f8U";

    assertThat(token).hasToString(text);
    assertThat(Token.parse(text)).isEqualTo(token);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Token.parse(text.replace("g2.", "g1.")))
        .withMessageContaining("damaged");
  }

  @Test
  void programThatDoesNotRepeatItselfIsReported() {
    AtomicInteger runs = new AtomicInteger();

    assertThatThrownBy(() -> Orders.results(Bounds.DEFAULT, loop -> runs.incrementAndGet()))
        .hasMessageContaining("differed between two runs");
  }

  @Test
  void searchSaysWhichBoundEndedIt() {
    BiConsumer<EventLoop, Log> race =
        (loop, log) -> List.of("a", "b", "c").forEach(name -> work(loop, log.apply(name)));

    assertThat(search(Bounds.DEFAULT.withSchedules(2), race).end()).isEqualTo(Report.End.SCHEDULES);
    assertThat(search(Bounds.DEFAULT.withTime(Duration.ZERO), race).end())
        .isEqualTo(Report.End.TIME);
    assertThat(search(Bounds.DEFAULT.withThreads(3), race).outcomes()).hasSize(6);
  }

  /** Users keep tokens. This one must mean the same in every release. */
  @Test
  void versionOneTokenStillReplays() {
    Token token = new Token.Counted(0x01020304, new Schedule(List.of(1, 2), Map.of(2, 300L)));
    StringBuilder order = new StringBuilder();

    assertThat(Token.parse("g1.AQIDBAIBAQKsAkc")).isEqualTo(token);
    Orders.replay(
        "g1.AQIDBAIBAQKsAkc",
        loop -> {
          loop.setTimeout(() -> order.append("a"), ms(200));
          loop.setTimeout(() -> order.append("b"), ms(1));
          work(loop, () -> order.append("w"));
          loop.setImmediate(() -> order.append("i"));
        });
    assertThat(order).hasToString("aibw");
  }

  @Test
  void badTokensAreNamed() {
    String token = new Token.Named(7, List.of(new Mark("stat", 3, 0)), 1, 2, List.of()).toString();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Token.parse("hello"))
        .withMessageContaining("not a replay token");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Token.parse("g9.AAAA"))
        .withMessageContaining("newer");
    for (int length = 3; length < token.length(); length++) {
      String cut = token.substring(0, length);
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Token.parse(cut))
          .withMessageContaining("damaged");
    }
  }
}
