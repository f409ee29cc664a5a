package dev.gyre.explore;

import dev.gyre.explore.CutOff.Why;
import dev.gyre.loop.search.Schedule;
import dev.gyre.loop.steering.NeverEnds;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import dev.gyre.node.budget.Budget;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.trace.Event;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import dev.gyre.trace.record.Recorder;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Records one run in the world of a search. */
final class Tracer {
  private final Surroundings surroundings;
  private final Recorder recorder;

  Tracer(Surroundings surroundings, Recorder recorder) {
    this.surroundings = surroundings;
    this.recorder = recorder;
  }

  /** Records the default schedule, with the program's standard input as it comes. */
  Trace live() {
    Stdio stdio = recorder.capture(surroundings.program.stdio());
    return record(new VirtualWorld(), stdio, recorder::attach);
  }

  Trace replay(Schedule schedule, Allowance allowance) {
    OutputStream none = OutputStream.nullOutputStream();
    Stdio stdio = recorder.capture(new Stdio(surroundings.input.open(), none, none, fd -> false));
    ScheduledWorld world = ScheduledWorld.replaying(schedule);
    try {
      Why cut = allowance.cut();
      return cut == null
          ? record(world, stdio, recorder::attach)
          : recordUpTo(allowance.budget().steps(), cut, world, stdio);
    } catch (NeverEnds idle) {
      return stopped("Stopped while idle", Why.IDLE);
    }
  }

  /** A recorder knows only that a delay begins, and the story knows what came of it. */
  static Trace explained(Trace trace, Result.Story story) {
    List<Event> events = new ArrayList<>(trace.events());
    int delays = 0;
    for (int i = 0; i < events.size(); i++) {
      if (events.get(i) instanceof Event.Delayed delayed) {
        int told = story.beginnings().indexOf(delays++);
        if (told >= 0) {
          String clause =
              story
                  .delays()
                  .get(told)
                  .text()
                  .replaceFirst("^The ", "the ")
                  .replaceFirst("\\.$", "");
          events.set(i, new Event.Delayed(clause, delayed.callback(), delayed.time()));
        }
      }
    }
    return trace.withEvents(events);
  }

  private Trace recordUpTo(long steps, Why why, World world, Stdio stdio) {
    Consumer<Host> limit = host -> host.supervisor().limitTo(Budget.UNLIMITED.withSteps(steps));
    Trace trace = record(world, stdio, limit.andThen(recorder::attach));
    return trace.exit().reason() == Event.Ending.LIMIT
        ? trace
        : endedBy(trace, "Stopped at the search's limit", why);
  }

  private Trace record(World world, Stdio stdio, Consumer<Host> attach) {
    return recorder.finishAfter(() -> surroundings.run(world, stdio, attach));
  }

  private Trace stopped(String message, Why why) {
    return endedBy(recorder.finish(Limits.EXIT_CODE), message, why);
  }

  /** The recorder knows only of its own limits, and takes any other stop for an exit. */
  private static Trace endedBy(Trace trace, String message, Why why) {
    Event.Exit exit = trace.exit();
    List<Event> events = new ArrayList<>(trace.events().subList(0, trace.events().size() - 1));
    String words = new CutOff(why).words();
    String diagnosis = words.substring(0, words.length() - 1);
    events.add(new Event.Stopped("interrupt", message, diagnosis, null, exit.time()));
    events.add(
        new Event.Exit(why.exitCode, Event.Ending.LIMIT, null, exit.left(), words, exit.time()));
    return trace.withEvents(events);
  }
}
