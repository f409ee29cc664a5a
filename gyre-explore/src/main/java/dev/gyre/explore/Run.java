package dev.gyre.explore;

import dev.gyre.explore.CutOff.Why;
import dev.gyre.explore.narration.Narration;
import dev.gyre.explore.narration.Places;
import dev.gyre.loop.Observer;
import dev.gyre.loop.steering.NeverEnds;
import dev.gyre.loop.steering.Observers;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.node.engine.realm.Probe;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Reusable;
import dev.gyre.node.loader.LoaderBinding;
import dev.gyre.node.process.ProcessBinding;
import dev.gyre.node.process.ProcessBinding.Departure;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** One run of a program under one schedule. */
final class Run {
  private static final String RANDOM = "Math.random";

  private final Surroundings surroundings;
  private final ScheduledWorld world;
  private final Cutter cutter;
  private final Transcript transcript = new Transcript();
  private final Fingerprint fingerprint;
  private final Places places;
  private final Variation variation;
  private final Duration bound;
  private final Stage stage;
  private final @Nullable ArrivalLimit arrivalLimit;
  private @Nullable Narration narration;
  private @Nullable Site blamed;
  private @Nullable Chance chance;
  private List<String> builtins = List.of();
  private boolean hasChildren;
  private boolean departed;

  /** Built-ins draw numbers too, as for a temporary name. */
  private boolean namesRandom;

  private @Nullable Thread firstThread;
  private @Nullable Remark error;

  /**
   * Only a search has an {@code arrivalLimit}, and only a replay another {@code variation}.
   *
   * @param bound how much a schedule of the search may add
   */
  Run(
      Surroundings surroundings,
      Stage stage,
      ScheduledWorld world,
      Cutter cutter,
      @Nullable ArrivalLimit arrivalLimit,
      Variation variation,
      Duration bound) {
    this.bound = bound;
    this.arrivalLimit = arrivalLimit;
    this.variation = variation;
    this.stage = stage;
    this.surroundings = surroundings;
    this.world = world;
    this.cutter = cutter;
    Program program = surroundings.program;
    fingerprint = new Fingerprint(program);
    namesRandom =
        !(program.entry() instanceof Program.File) && program.entry().toString().contains(RANDOM);
    places = new Places(program.cwd(), program.entry() instanceof Program.File);
  }

  /** Call it once. It lets pass what the search throws to end a run early. */
  Result toEnd() {
    Stdio stdio =
        new Stdio(
            new CheckedInputStream(surroundings.input.open(), fingerprint.input),
            output(false),
            output(true),
            descriptor -> false);
    try {
      int exitCode = stage.run(world, stdio, this::prepare);
      CutOff cut = cutter.cutOff();
      cut = cut == null ? cutter.endedByItself() : cut;
      return cut == null ? result(exitCode, null) : cutOff(cut);
    } catch (OutOfMemoryError exhausted) {
      return cutOff(new CutOff(Why.MEMORY));
    } catch (NeverEnds idle) {
      return cutOff(new CutOff(Why.IDLE));
    } catch (RuntimeException other) {
      CutOff cut = cutter.cutOff();
      if (cut == null) {
        throw other;
      }
      return cutOff(cut);
    }
  }

  private void prepare(Host host) {
    cutter.start(host.supervisor());
    builtins = Reusable.builtinsOf(host);
    Steering steering = new Steering(host.realm());
    // The cutter comes first, so that it is the one to stop a run with too many callbacks.
    List<Observer> observers = new ArrayList<>(List.of(cutter));
    if (world.isReplay()) {
      narration = new Narration(host.realm(), world, places, bound);
      transcript.lineUnderWay = narration::lineUnderWay;
      observers.add(narration);
    } else if (arrivalLimit != null) {
      world.limitArrivals(ArrivalLimit.LATEST, arrivalLimit::applies);
      observers.add(arrivalLimit);
    }
    observers.add(world.observer());
    follow(host, observers);
    host.onEachChild(
        child -> {
          hasChildren = true;
          follow(child, observers);
        });
    firstThread = Thread.currentThread();
    host.onFatal(
        thrown -> {
          error = new Remark(summarize(host, thrown.value()), places.shorten(thrown.site()));
          blamed = narration == null ? null : narration.blame(thrown);
          transcript.beginReport();
        });
    host.binding(ProcessBinding.class).onDeparture(how -> noteDeparture(how, steering));
  }

  /** A DOMException has its name and message behind getters. */
  private static String summarize(Host host, Object thrown) {
    String plain = Probe.summarize(thrown);
    if (!plain.equals("Error")
        || !Boolean.TRUE.equals(host.call("web/dom-exception", "isDOMException", thrown))) {
      return plain;
    }
    return host.realm().get(thrown, "name") + ": " + host.realm().get(thrown, "message");
  }

  /** The loops take turns, so one set of observers hears them all as one run. */
  private void follow(Host host, List<Observer> common) {
    List<Observer> observers = new ArrayList<>(common);
    if (world.isReplay()) {
      Chance own = new Chance(world, host, variation);
      chance = chance == null ? own : chance;
      observers.add(own);
    }
    host.loop().observe(new Observers(observers));
    host.binding(LoaderBinding.class)
        .onRead(
            (file, text) -> {
              places.loaded(file);
              fingerprint.addSource(text);
              namesRandom |= world.isReplay() && text.contains(RANDOM);
            });
  }

  private OutputStream output(boolean isError) {
    return new FilterOutputStream(transcript.stream(isError)) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        if (!Thread.currentThread().equals(firstThread)) {
          world.doubt("two threads or processes write to one output, between any two statements");
        }
        out.write(bytes, offset, length);
      }
    };
  }

  private void noteDeparture(Departure how, Steering steering) {
    departed = true;
    if (how != Departure.EXIT) {
      String words =
          how == Departure.ABORT
              ? "The program called process.abort."
              : "The program sent itself a signal that it has no listener for.";
      Site site = steering.stack().stream().findFirst().map(Steering.Call::site).orElse(null);
      error = new Remark(words, places.shorten(site));
      blamed = narration == null ? null : narration.lineUnderWay();
    }
  }

  private Result cutOff(CutOff cut) {
    error = new Remark(cut.words(), places.shorten(cut.site()));
    blamed = narration == null || cut.why() != Why.BUSY ? null : narration.latestOrigin();
    return result(cut.why().exitCode, cut.why());
  }

  private Result result(int exitCode, @Nullable Why stoppedFor) {
    Result.Story story =
        narration == null || chance == null
            ? Result.Story.NONE
            : new Result.Story(
                narration.remarks(),
                narration.beginnings(),
                world.marks(),
                narration.outOfReach(),
                blamed,
                namesRandom && chance.hasUsedMath());
    // What the last callback drew is counted only when another begins.
    boolean drew =
        chance == null || chance.hasDrawn() || hasChildren || departed || stoppedFor != null;
    Result.Facts facts =
        new Result.Facts(
            fingerprint,
            places,
            cutter.allowance(stoppedFor),
            story,
            drew,
            stage.disk().wasChanged(),
            builtins);
    return new Result(transcript, exitCode, error, stoppedFor, facts);
  }
}
