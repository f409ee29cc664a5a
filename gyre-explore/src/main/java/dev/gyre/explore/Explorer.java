package dev.gyre.explore;

import dev.gyre.explore.Exploration.Progress;
import dev.gyre.loop.search.Bounds;
import dev.gyre.loop.search.NeverEnds;
import dev.gyre.loop.search.Report;
import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.search.ScheduledWorld;
import dev.gyre.loop.search.Search;
import dev.gyre.loop.search.Token;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import dev.gyre.trace.record.Recorder;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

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
  /** Enough to get past the delays of a schedule that is known not to end. */
  private static final Duration BRIEF = Duration.ofMillis(500);

  private static final long BRIEF_CALLBACKS = 20_000;

  private final Surroundings surroundings;
  private final RunLimits limits;

  public Explorer(JsEngine engine, Program program) {
    this(engine, program, RunLimits.DEFAULT, host -> {});
  }

  /**
   * As {@link #Explorer(JsEngine, Program)}.
   *
   * @param setUp called for each run, on its thread, before any JavaScript
   */
  public Explorer(JsEngine engine, Program program, RunLimits limits, Consumer<Host> setUp) {
    this.surroundings = new Surroundings(engine, program, setUp);
    this.limits = limits;
  }

  public Exploration explore(Bounds bounds) {
    return explore(bounds, progress -> {});
  }

  /** Searches, and tells {@code listener} how far it has come many times a second. */
  public Exploration explore(Bounds bounds, Consumer<Progress> listener) {
    Report<Result> report;
    Duration took;
    try (Watchdog watchdog = new Watchdog(limits, bounds.time())) {
      Search<Result> search =
          new Search<>(new NodeSubject(surroundings, watchdog, bounds.callbacks()), bounds);
      watchdog.onEachTick(
          () ->
              listener.accept(
                  new Progress(search.schedules(), search.outcomes(), watchdog.elapsed())));
      report = search.run();
      took = watchdog.elapsed();
    }
    List<Outcome> outcomes = report.findings().stream().map(this::toOutcome).toList();
    return new Exploration(
        outcomes, report.schedules(), report.end(), report.isRepeatable(), bounds, took);
  }

  private Outcome toOutcome(Report.Finding<Result> finding) {
    Result result = finding.outcome();
    Schedule schedule = finding.schedule();
    boolean lacksWords = result.wasCutOff && !schedule.equals(Schedule.DEFAULT);
    Result narrated =
        lacksWords
            ? run(schedule, new RunLimits(BRIEF, limits.outputBytes()), BRIEF_CALLBACKS)
            : result;
    return result.toOutcome(schedule, narrated.delays);
  }

  /**
   * Runs the schedule of a token, and then writes out what the program wrote.
   *
   * @throws InvalidToken before any output, if the token is damaged or for another program
   */
  public Outcome replay(String token, OutputStream out, OutputStream err) throws IOException {
    Schedule schedule = parse(token).schedule();
    Result result = verify(token);
    result.transcript.copyTo(out, err);
    return result.toOutcome(schedule, result.delays);
  }

  /** Which modules a schedule loads is known only once it has run. */
  private Result verify(String text) {
    Token token = parse(text);
    new Fingerprint(surroundings.program).checkArguments(token.program());
    Result result = run(token.schedule(), limits, Bounds.DEFAULT.callbacks());
    result.fingerprint.check(token.program());
    return result;
  }

  private static Token parse(String token) {
    try {
      return Token.parse(token);
    } catch (IllegalArgumentException unreadable) {
      throw new InvalidToken(String.valueOf(unreadable.getMessage()));
    }
  }

  private Result run(Schedule schedule, RunLimits within, long callbacks) {
    try (Watchdog watchdog = new Watchdog(within, Duration.ZERO)) {
      Guard guard = new Guard(watchdog, callbacks, false);
      return new Run(surroundings, ScheduledWorld.replaying(schedule), guard).toEnd();
    }
  }

  /** Records the default order, with the program's standard input as it comes. */
  public Trace trace(Recorder recorder) {
    return record(recorder, new VirtualWorld(), surroundings.program.stdio());
  }

  /**
   * Records the schedule of a token.
   *
   * @throws InvalidToken as {@link #replay} does
   */
  public Trace trace(String token, Recorder recorder) {
    verify(token);
    return record(token, recorder);
  }

  /** Records an outcome that this explorer found. */
  public Trace trace(Outcome outcome, Limits within) {
    return record(outcome.replay(), new Recorder(within));
  }

  private Trace record(String token, Recorder recorder) {
    OutputStream none = OutputStream.nullOutputStream();
    Stdio stdio = new Stdio(surroundings.input.open(), none, none, descriptor -> false);
    ScheduledWorld world = ScheduledWorld.replaying(parse(token).schedule());
    try {
      return record(recorder, world, stdio);
    } catch (NeverEnds idle) {
      return endedIdle(recorder.finish(Limits.EXIT_CODE));
    }
  }

  /** The recorder knows only of its own limits, and takes any other stop for an exit. */
  private static Trace endedIdle(Trace trace) {
    Event.Exit exit = trace.exit();
    String why = CutOff.Why.IDLE.words;
    List<Event> events = new ArrayList<>(trace.events().subList(0, trace.events().size() - 1));
    events.add(new Event.Stopped("interrupt", "Stopped while idle", why, null, exit.time()));
    events.add(new Event.Exit(exit.code(), Event.Ending.LIMIT, exit.left(), why, exit.time()));
    return new Trace(trace.entry(), trace.virtualTime(), trace.sources(), events);
  }

  private Trace record(Recorder recorder, World world, Stdio stdio) {
    return recorder.finish(surroundings.run(world, recorder.capture(stdio), recorder::attach));
  }

  /** Returns what the user should know of the runs so far, such as that writes were not kept. */
  public List<String> notes() {
    return surroundings.notes();
  }
}
