package dev.gyre.loop.search;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.steering.NeverEnds;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.steering.Search;
import dev.gyre.loop.steering.Subject;
import dev.gyre.loop.steering.Token;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Tries Java callbacks in every order that the loop could run them in.
 *
 * <pre>{@code
 * Orders.check(loop -> {
 *   Account account = new Account(loop);
 *   account.deposit(1);
 *   account.deposit(2);
 *   loop.onExit(() -> assertEquals(3, account.balance()));
 * });
 * }</pre>
 *
 * <p>The program is called afresh for each schedule, as the main script of a new loop. It must keep
 * nothing between calls, and do its blocking work through {@link EventLoop#submit}: the search
 * cannot steer other threads, and fails if one posts to the loop or completes a stage for it.
 */
public final class Orders {
  private static final String LOOP_IS_HELD =
      "something still holds a loop that has ended, so another thread may yet post to it";

  private Orders() {}

  /**
   * Searches with the default bounds.
   *
   * @throws AssertionError with a token for {@link #replay}, if a callback throws in any order; or
   *     if the program gets work from a thread that the search cannot steer
   */
  public static Report<?> check(Consumer<EventLoop> program) {
    return check(Bounds.DEFAULT, program);
  }

  public static Report<?> check(Bounds bounds, Consumer<EventLoop> program) {
    return results(
        bounds,
        loop -> {
          program.accept(loop);
          return "passes";
        });
  }

  /**
   * Returns every result that the program can have. What it returns, such as a list that its
   * callbacks add to, is compared once the loop has ended.
   *
   * @throws AssertionError as {@link #check} does
   */
  public static <R> Report<R> results(Bounds bounds, Function<EventLoop, R> program) {
    Report<Ending<R>> report = search(bounds, program);
    for (Report.Finding<Ending<R>> finding : report.findings()) {
      Optional<Throwable> failure = finding.outcome().failure();
      if (failure.isPresent()) {
        throw new AssertionError(describe(finding, failure.get(), bounds), failure.get());
      }
    }
    if (!report.isRepeatable()) {
      throw new AssertionError("The program differed between two runs of one schedule.");
    }
    return new Report<>(
        report.findings().stream()
            .map(f -> new Report.Finding<>(f.outcome().result(), f.schedule(), f.delays()))
            .toList(),
        report.schedules(),
        report.end(),
        true,
        report.untried());
  }

  private static <R> Report<Ending<R>> search(Bounds bounds, Function<EventLoop, R> program) {
    OtherThreads others = new OtherThreads();
    JavaSubject<R> subject = new JavaSubject<>(program, others);
    try {
      Report<Ending<R>> report = new Search<>(subject, bounds.stoppingAtFailure()).run();
      boolean isAlone =
          others.ruleOut(schedule -> subject.run(new ScheduledWorld(schedule, bounds.callbacks())));
      return isAlone ? report : report.lacking(List.of(LOOP_IS_HELD));
    } catch (OtherThreads.Unsteered unsteered) {
      throw new AssertionError(
          unsteered.getMessage()
              + " The search cannot steer that thread, so it cannot try every order. Do the work"
              + " through loop.submit, and wait through loop.setTimeout.",
          unsteered.getCause());
    }
  }

  private static String describe(Report.Finding<?> finding, Throwable failure, Bounds bounds) {
    List<Long> limits = failure instanceof NeverEnds ? List.of(bounds.callbacks()) : List.of();
    String when =
        finding.delays().isEmpty()
            ? "in the default order"
            : "when " + String.join(", then ", finding.delays());
    return "%s%nThis happens %s.%nReplay it with: Orders.replay(\"%s\", program)"
        .formatted(failure, when, new Token(0, finding.schedule(), limits));
  }

  /**
   * Runs the program once, in the order that a token from a failed check stands for. If the check
   * cut that run off, so does this, after as many callbacks.
   */
  public static void replay(String token, Consumer<EventLoop> program) {
    Token parsed = Token.parse(token);
    long callbacks = parsed.limits().isEmpty() ? Long.MAX_VALUE : parsed.limits().get(0);
    ScheduledWorld world = new ScheduledWorld(parsed.schedule(), callbacks);
    EventLoop loop = EventLoop.create(world);
    loop.observe(world.observer());
    loop.run(() -> program.accept(loop));
  }

  /** A result or a failure. Failures are the same if they read the same. */
  private static final class Ending<R> {
    private final Optional<R> result;
    private final Optional<Throwable> failure;

    Ending(Optional<R> result, Optional<Throwable> failure) {
      this.result = result;
      this.failure = failure;
    }

    R result() {
      return result.orElseThrow();
    }

    Optional<Throwable> failure() {
      return failure;
    }

    private Object key() {
      return failure.<Object>map(Throwable::toString).orElse(result);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Ending<?> ending && key().equals(ending.key());
    }

    @Override
    public int hashCode() {
      return key().hashCode();
    }
  }

  private record JavaSubject<R>(Function<EventLoop, R> program, OtherThreads others)
      implements Subject<Ending<R>> {
    @Override
    public Ending<R> run(ScheduledWorld world) {
      EventLoop loop = EventLoop.create(world);
      loop.observe(world.observer());
      return others.watch(world, loop, () -> runToEnd(loop));
    }

    private Ending<R> runToEnd(EventLoop loop) {
      AtomicReference<R> result = new AtomicReference<>();
      try {
        loop.run(() -> result.set(program.apply(loop)));
        return new Ending<>(Optional.ofNullable(result.get()), Optional.empty());
      } catch (ScheduledWorld.Repeats repeats) {
        throw repeats;
      } catch (RuntimeException | AssertionError failure) {
        return new Ending<>(Optional.empty(), Optional.of(failure));
      }
    }

    @Override
    public boolean isFailure(Ending<R> ending) {
      return ending.failure().isPresent();
    }
  }
}
