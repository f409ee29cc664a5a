package dev.gyre.explore;

import dev.gyre.explore.CutOff.Why;
import dev.gyre.loop.Observer;
import dev.gyre.loop.search.NeverEnds;
import dev.gyre.loop.search.ScheduledWorld;
import dev.gyre.node.engine.Probe;
import dev.gyre.node.engine.Steering;
import dev.gyre.node.host.Host;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.loader.LoaderBinding;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** One run of a program under one schedule, in a fresh realm and on a fresh disk. */
final class Run {
  private final Surroundings surroundings;
  private final ScheduledWorld world;
  private final Guard guard;
  private final Transcript transcript = new Transcript();
  private final Fingerprint fingerprint;
  private final Places places;
  private @Nullable Narrator narrator;
  private @Nullable Remark error;

  Run(Surroundings surroundings, ScheduledWorld world, Guard guard) {
    this.surroundings = surroundings;
    this.world = world;
    this.guard = guard;
    Program program = surroundings.program;
    fingerprint = new Fingerprint(program);
    places = new Places(program.cwd(), program.entry() instanceof Program.File);
  }

  /** Call it once. It lets pass what the search throws to end a run early. */
  Result toEnd() {
    Stdio stdio =
        new Stdio(
            new CheckedInputStream(surroundings.input.open(), fingerprint.input),
            transcript.stream(false, guard::writing),
            transcript.stream(true, guard::writing),
            descriptor -> false);
    try {
      int exitCode = surroundings.run(world, stdio, this::prepare);
      guard.noteEndedByItself();
      return result(exitCode, null);
    } catch (OutOfMemoryError exhausted) {
      return cutOff(new CutOff(Why.MEMORY, null));
    } catch (NeverEnds idle) {
      return cutOff(new CutOff(Why.IDLE, null));
    } catch (RuntimeException other) {
      RuntimeException reason = guard.reasonStopped();
      if (reason instanceof CutOff cut) {
        return cutOff(cut);
      }
      throw reason == null ? other : reason;
    }
  }

  private void prepare(Host host) {
    Steering steering = new Steering(host.realm());
    // The guard comes first, so that it is the one to stop a run with too many callbacks.
    List<Observer> observers = new ArrayList<>(List.of(guard, world.observer()));
    if (world.isReplay()) {
      Origins origins = new Origins(steering, places);
      narrator = new Narrator(origins, places, world.clock());
      world.onDelay(narrator::hear);
      observers.addAll(List.of(origins, narrator, new Chance(world, host)));
    } else {
      ArrivalLimit limit = new ArrivalLimit();
      world.limitArrivals(ArrivalLimit.LATEST, limit::applies);
      observers.add(limit);
    }
    host.loop().observe(new Observers(observers));
    host.builtins()
        .binding(LoaderBinding.class)
        .onRead(
            (file, text) -> {
              places.loaded(file);
              fingerprint.addSource(text);
            });
    host.onFatal(
        thrown ->
            error = new Remark(Probe.summarize(thrown.value()), places.shorten(thrown.site())));
    host.onClose(guard::finish);
    guard.start(steering);
  }

  private Result cutOff(CutOff cut) {
    error = new Remark(cut.why.words, places.shorten(cut.site));
    return result(cut.why.exitCode, cut.why);
  }

  private Result result(int exitCode, @Nullable Why stoppedFor) {
    List<Remark> delays = narrator == null ? List.of() : narrator.remarks();
    return new Result(transcript, exitCode, error, stoppedFor, fingerprint, delays);
  }
}
