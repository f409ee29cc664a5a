package dev.gyre.loop.search;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.steering.Mark;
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
        throw new AssertionError(
            describe(finding, failure.get(), finding.outcome().marks, bounds), failure.get());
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
              + " through loop.submit or loop.newExecutor, and wait through loop.setTimeout.",
          unsteered.getCause());
    }
  }

  private static String describe(
      Report.Finding<?> finding, Throwable failure, List<Mark> marks, Bounds bounds) {
    List<Long> limits = failure instanceof NeverEnds ? List.of(bounds.callbacks()) : List.of();
    String when =
        finding.delays().isEmpty()
            ? "in the default schedule"
            : "when " + String.join(", then ", finding.delays());
    return "%s%nThis happens %s.%nReplay it with: Orders.replay(\"%s\", program)"
        .formatted(failure, when, new Token.Named(0, marks, hashOf(failure), 0, limits));
  }

  /** A message may hold what differs from one JVM to the next, such as an object's identity. */
  private static int hashOf(Throwable failure) {
    return failure.getClass().getName().hashCode();
  }

  /**
   * Runs the program once, under the schedule of a token from a failed check. It throws what the
   * program throws, and returns if the program passes under the same delays. If the check cut that
   * run off, so does this, after as many callbacks.
   *
   * @throws IllegalArgumentException if the token is damaged, or the program has changed so much
   *     that a pass would show nothing, or it fails in another way than the token expects
   */
  public static void replay(String token, Consumer<EventLoop> program) {
    Token parsed = Token.parse(token);
    ScheduledWorld world =
        parsed.world(parsed.limits().isEmpty() ? Long.MAX_VALUE : parsed.limits().get(0));
    EventLoop loop = EventLoop.create(world);
    loop.observe(world.observer());
    try {
      loop.run(() -> program.accept(loop));
    } catch (RuntimeException | AssertionError failure) {
      if (parsed instanceof Token.Named named && named.ending() != hashOf(failure)) {
        throw new IllegalArgumentException(
            "The program fails in another way than the replay token expects.", failure);
      }
      throw failure;
    }
    if (!world.missed().isEmpty()) {
      throw new IllegalArgumentException(
          "The replay token no longer fits the program: "
              + world.missed().get(0).missing()
              + ". Check it again for a new token.");
    }
  }

  /** A result or a failure. Failures are the same if they read the same. */
  private static final class Ending<R> {
    private final Optional<R> result;
    private final Optional<Throwable> failure;
    private final List<Mark> marks;

    Ending(Optional<R> result, Optional<Throwable> failure, List<Mark> marks) {
      this.marks = marks;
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
      return others.watch(world, loop, () -> runToEnd(loop, world));
    }

    private Ending<R> runToEnd(EventLoop loop, ScheduledWorld world) {
      AtomicReference<R> result = new AtomicReference<>();
      try {
        loop.run(() -> result.set(program.apply(loop)));
        return new Ending<>(Optional.ofNullable(result.get()), Optional.empty(), List.of());
      } catch (ScheduledWorld.Repeats repeats) {
        throw repeats;
      } catch (RuntimeException | AssertionError failure) {
        return new Ending<>(Optional.empty(), Optional.of(failure), world.marks());
      }
    }

    @Override
    public boolean isFailure(Ending<R> ending) {
      return ending.failure().isPresent();
    }
  }
}
