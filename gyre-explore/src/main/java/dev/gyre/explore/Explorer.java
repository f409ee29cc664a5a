package dev.gyre.explore;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.Exploration.Progress;
import dev.gyre.explore.NodeSubject.Leniency;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report;
import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.steering.Search;
import dev.gyre.loop.steering.Token;
import dev.gyre.node.budget.Budget;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.budget.Threads;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Spec;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import dev.gyre.trace.record.Recorder;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Explores, replays and traces one Node program in virtual time.
 *
 * <pre>{@code
 * Explorer explorer = new Explorer(engine, program);
 * for (Outcome outcome : explorer.explore(Bounds.DEFAULT).outcomes()) {
 *   Trace trace = explorer.trace(outcome, Limits.DEFAULT);
 * }
 * }</pre>
 *
 * <p>The program reads the file system of its {@link Program#cwd}, as that was when first read, and
 * never changes it. It reaches no network. Of its {@link Stdio} only the input is used.
 */
public final class Explorer {
  /**
   * When a schedule counts as never ending. The first run gets half as much time again, and a
   * program that has proved slow three times its longest run.
   */
  public static final Budget BUDGET =
      new Budget(Bounds.DEFAULT.callbacks(), Long.MAX_VALUE, 8 << 20, Duration.ofSeconds(10), true);

  /** Enough to get past the delays of a schedule that is known not to end. */
  private static final Duration BRIEF = Duration.ofMillis(500);

  private static final long BRIEF_CALLBACKS = 20_000;

  private static final String UNSTEADY_NUMBERS =
      "numbers on standard error differ between two runs of one schedule, so none was compared";

  private final Surroundings surroundings;
  private final Budget limits;

  /** The token that was last found to be this program's. */
  private volatile @Nullable String verified;

  public Explorer(JsEngine engine, Program program) {
    this(engine, program, BUDGET, spec -> spec);
  }

  /**
   * As {@link #Explorer(JsEngine, Program)}.
   *
   * @param limits of a search's runs, but for the callbacks, which its bounds give. A replay has
   *     those of its token.
   * @param setUp changes what each run starts from
   */
  public Explorer(JsEngine engine, Program program, Budget limits, UnaryOperator<Spec> setUp) {
    this.surroundings = new Surroundings(engine, program, setUp);
    this.limits = limits;
  }

  public Exploration explore(Bounds bounds) {
    return explore(bounds, progress -> {});
  }

  /** Searches, and tells {@code listener} how far it has come many times a second. */
  public Exploration explore(Bounds bounds, Consumer<Progress> listener) {
    Report<Result> report;
    Patience patience = new Patience(limits.withCallbacks(bounds.callbacks()), bounds.time());
    AtomicReference<@Nullable Search<Result>> current = new AtomicReference<>();
    Future<?> telling =
        Threads.every(Supervisor.LOOK_MILLIS, () -> tell(listener, current.get(), patience));
    try {
      report = search(patience, bounds, current);
    } catch (NodeSubject.InputIsLate late) {
      telling.cancel(false);
      surroundings.input.awaitEnd(limits.time());
      return explore(bounds, listener);
    } finally {
      telling.cancel(false);
    }
    String cutShort = surroundings.input.note();
    report = cutShort == null ? report : report.lacking(List.of(cutShort));
    if (report.outcomes().stream().anyMatch(result -> result.wasCutOff)) {
      report = report.lacking(List.of("a run was cut off, and what it would do next is not known"));
    }
    List<Outcome> outcomes = report.findings().stream().map(this::toOutcome).toList();
    return new Exploration(
        outcomes,
        report.schedules(),
        report.end(),
        report.isRepeatable(),
        report.untried(),
        bounds,
        patience.elapsed());
  }

  private static void tell(
      Consumer<Progress> listener, @Nullable Search<Result> search, Patience patience) {
    if (search != null) {
      listener.accept(new Progress(search.schedules(), search.outcomes(), patience.elapsed()));
    }
  }

  private Report<Result> search(
      Patience patience, Bounds bounds, AtomicReference<@Nullable Search<Result>> current) {
    NodeSubject subject = new NodeSubject(surroundings, patience, Set.of());
    current.set(new Search<>(subject, bounds));
    Supplier<Duration> timeLeft = () -> bounds.time().minus(patience.elapsed());
    Report<Result> report = requireNonNull(current.get()).run();
    if (!report.isRepeatable() && report.outcomes().stream().anyMatch(Explorer::usesStderr)) {
      // A log of memory use, say, is no reason to give up.
      subject = subject.with(Leniency.IGNORES_NUMBERS_ON_STDERR);
      Search<Result> again =
          new Search<>(subject, bounds.withTime(max(timeLeft.get(), Duration.ZERO)));
      current.set(again);
      report = again.run().lacking(List.of(UNSTEADY_NUMBERS));
    }
    String poolSize = surroundings.program.env().getOrDefault("UV_THREADPOOL_SIZE", "");
    return report.isExhaustive()
        ? new BlindSpots(subject, report, bounds, timeLeft).check(poolSize)
        : report;
  }

  private static boolean usesStderr(Result result) {
    return !result.transcript.ownStderr().isEmpty();
  }

  private static Duration max(Duration a, Duration b) {
    return a.compareTo(b) > 0 ? a : b;
  }

  private Outcome toOutcome(Report.Finding<Result> finding) {
    Result result = finding.outcome();
    Schedule schedule = finding.schedule();
    boolean lacksWords = result.wasCutOff && !schedule.equals(Schedule.DEFAULT);
    Allowance brief = new Allowance(limits.withCallbacks(BRIEF_CALLBACKS).withTime(BRIEF), null);
    Result narrated = lacksWords ? run(schedule, brief) : result;
    Result.Facts facts = result.facts;
    Token token = new Token(facts.fingerprint().value(), schedule, facts.allowance().toNumbers());
    return result.toOutcome(token.toString(), narrated.facts.delays());
  }

  /**
   * Runs the schedule of a token, and then writes out what the program wrote. The run ends as it
   * did in the search, whatever limits that had.
   *
   * @throws InvalidToken before any output, if the token is damaged or for another program
   */
  public Outcome replay(String token, OutputStream out, OutputStream err) throws IOException {
    Result result = verify(token);
    result.transcript.copyTo(out, err);
    return result.toOutcome(token.strip(), result.facts.delays());
  }

  /**
   * Returns whether the schedule of a token ends by itself, so that its trace needs no limits.
   *
   * @throws InvalidToken as {@link #replay} does
   */
  public boolean endsByItself(String token) {
    return verify(token).stoppedFor == null;
  }

  /** Which modules a schedule loads is known only once it has run. */
  private Result verify(String text) {
    Token token = parse(text, Token::parse);
    new Fingerprint(surroundings.program).checkArguments(token.program());
    Allowance allowance = parse(token.limits(), Allowance::of);
    Result result = run(token.schedule(), allowance);
    if (surroundings.input.isLate()) {
      surroundings.input.awaitEnd(allowance.budget().time());
      result = run(token.schedule(), allowance);
    }
    result.facts.fingerprint().check(token.program());
    verified = text;
    return result;
  }

  private static <T, R> R parse(T part, Function<T, R> parser) {
    try {
      return parser.apply(part);
    } catch (IllegalArgumentException unreadable) {
      throw new InvalidToken(String.valueOf(unreadable.getMessage()));
    }
  }

  private Result run(Schedule schedule, Allowance allowance) {
    Cutter cutter =
        new Cutter(new Patience(allowance.budget(), Duration.ZERO), false, allowance.cut());
    return new Run(surroundings, ScheduledWorld.replaying(schedule), cutter, null, Variation.NONE)
        .toEnd();
  }

  /** Records the default order, with the program's standard input as it comes. */
  public Trace trace(Recorder recorder) {
    return new Tracer(surroundings, recorder).live();
  }

  /**
   * Records the schedule of a token.
   *
   * @throws InvalidToken as {@link #replay} does
   */
  public Trace trace(String token, Recorder recorder) {
    if (!token.equals(verified)) {
      verify(token);
    }
    return record(token, recorder);
  }

  /** Records an outcome that this explorer found. */
  public Trace trace(Outcome outcome, Limits within) {
    return record(outcome.replay(), new Recorder(within));
  }

  private Trace record(String text, Recorder recorder) {
    Token token = Token.parse(text);
    return new Tracer(surroundings, recorder)
        .replay(token.schedule(), Allowance.of(token.limits()));
  }

  /** Returns what the user should know of the runs so far, such as that writes were not kept. */
  public List<String> notes() {
    return surroundings.notes();
  }
}
