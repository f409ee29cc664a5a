package dev.gyre.explore;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.CutOff.Why;
import dev.gyre.explore.Exploration.Progress;
import dev.gyre.explore.Result.Story;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.Report;
import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.steering.Token;
import dev.gyre.node.budget.Budget;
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
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  private final Surroundings surroundings;
  private final Budget limits;
  private final Replayer replayer;

  /** The schedules of the tokens that it has made or replayed. */
  private final Map<String, Course> courses = new ConcurrentHashMap<>();

  private final Set<String> notes = new CopyOnWriteArraySet<>();
  private volatile @Nullable Searcher searcher;

  private record Course(Schedule schedule, Allowance allowance, Story story) {}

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
    this.replayer = new Replayer(surroundings);
  }

  public Exploration explore(Bounds bounds) {
    return explore(bounds, progress -> {});
  }

  /** Searches, and tells {@code listener} how far it has come many times a second. */
  public Exploration explore(Bounds bounds, Consumer<Progress> listener) {
    searcher = new Searcher(surroundings, limits, bounds);
    return exploreOn(bounds.time(), listener);
  }

  /**
   * Goes on with the last search, if that ended with {@link Report.End#TIME}, and returns all that
   * it has found since it began.
   *
   * @throws IllegalStateException if there has been no search
   */
  public Exploration exploreOn(Duration more, Consumer<Progress> listener) {
    Searcher search = searcher;
    if (search == null) {
      throw new IllegalStateException("There is no search to go on with. Call explore first.");
    }
    Report<Result> report = search.run(more, listener);
    List<Story> stories = report.findings().stream().map(this::storyOf).toList();
    return new Exploration(
        IntStream.range(0, stories.size())
            .mapToObj(i -> toOutcome(report.findings().get(i), stories.get(i)))
            .toList(),
        report.schedules(),
        report.end(),
        report.isRepeatable(),
        report.untried(),
        search.bounds(),
        search.took,
        stories.stream().flatMap(story -> story.outOfReach().stream()).distinct().toList(),
        stories.stream().anyMatch(Story::usedRandom));
  }

  /** Ends the search under way soon, as if its time were up. Any thread may call this. */
  public void stop() {
    Searcher search = searcher;
    if (search != null) {
      search.stop();
    }
  }

  /** The search does not replay a run that it cut off. Its start mostly has all the delays. */
  private Story storyOf(Report.Finding<Result> finding) {
    Result result = finding.outcome();
    Schedule schedule = finding.schedule();
    if (!result.wasCutOff || (schedule.size() == 0 && result.stoppedFor != Why.BUSY)) {
      return result.facts.story();
    }
    Budget brief = limits.withCallbacks(BRIEF_CALLBACKS).withTime(BRIEF);
    Story story = tell(schedule, new Allowance(brief, null));
    return story.marks().size() < schedule.size()
        ? tell(schedule, result.facts.allowance())
        : story;
  }

  private Story tell(Schedule schedule, Allowance allowance) {
    return replayer.run(ScheduledWorld.replaying(schedule), allowance).facts.story();
  }

  private Outcome toOutcome(Report.Finding<Result> finding, Story story) {
    Result result = finding.outcome();
    Allowance allowance = result.facts.allowance();
    String token =
        new Token.Named(
                result.facts.fingerprint().value(),
                story.marks(),
                result.hashOfEnding(),
                result.hashOfOutput(),
                allowance.toNumbers())
            .toString();
    courses.put(token, new Course(finding.schedule(), allowance, story));
    return result.toOutcome(token, story);
  }

  /**
   * Runs the schedule of a token, and then writes out what the program wrote. The run ends as it
   * did in the search, whatever limits that had. If it is not quite the outcome that the token
   * expects, as when the program now prints more, {@link #notes} says so.
   *
   * @throws InvalidToken before any output, if the token is damaged or no longer gives its outcome
   */
  public Outcome replay(String token, OutputStream out, OutputStream err) throws IOException {
    Result result = verify(token);
    result.transcript.copyTo(out, err);
    return result.toOutcome(token.strip(), result.facts.story());
  }

  /**
   * Returns whether the schedule of a token ends by itself, so that its trace needs no limits.
   *
   * @throws InvalidToken as {@link #replay} does
   */
  public boolean endsByItself(String token) {
    return verify(token).stoppedFor == null;
  }

  private Result verify(String token) {
    Replayer.Replayed run = replayer.replay(token);
    courses.put(token, new Course(run.schedule(), run.allowance(), run.result().facts.story()));
    if (run.note() != null) {
      notes.add(run.note());
    }
    return run.result();
  }

  /** Records the default schedule, with the program's standard input as it comes. */
  public Trace trace(Recorder recorder) {
    return new Tracer(surroundings, recorder).live();
  }

  /**
   * Records the schedule of a token.
   *
   * @throws InvalidToken as {@link #replay} does
   */
  public Trace trace(String token, Recorder recorder) {
    if (!courses.containsKey(token)) {
      verify(token);
    }
    Course course = requireNonNull(courses.get(token));
    Trace trace = new Tracer(surroundings, recorder).replay(course.schedule(), course.allowance());
    return Tracer.explained(trace, course.story());
  }

  /** Records an outcome that this explorer found. */
  public Trace trace(Outcome outcome, Limits within) {
    return trace(outcome.replay(), new Recorder(within));
  }

  /** Returns what the user should know of the runs so far, such as that writes were not kept. */
  public List<String> notes() {
    return Stream.concat(surroundings.notes().stream(), notes.stream()).toList();
  }
}
