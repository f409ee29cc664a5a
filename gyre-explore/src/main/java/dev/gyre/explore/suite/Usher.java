package dev.gyre.explore.suite;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.narration.Narration;
import dev.gyre.explore.narration.Places;
import dev.gyre.loop.Observer;
import dev.gyre.loop.steering.Observers;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.engine.realm.Probe;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.suite.Conductor;
import dev.gyre.trace.record.Recorder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hears a stage's driver, keeps the {@link Pass}, and steers during the window. */
final class Usher implements Conductor {
  final Lookout lookout;

  private final Project project;
  private final TestFile file;
  private final Cue first;
  private final Output output;
  private final Duration reach;
  private @Nullable Host host;
  private @Nullable Vigil vigil;
  private @Nullable Luck luck;
  private @Nullable Pass pass;
  private @Nullable Narration narration;
  private @Nullable Runnable start;
  private @Nullable Failure fatalError;
  private boolean isIdle;
  private boolean hasHadChildren;

  Usher(Project project, TestFile file, Cue first, Output output, Duration reach) {
    this.project = project;
    this.file = file;
    this.first = first;
    this.output = output;
    this.reach = reach;
    Stretch between = new Stretch(null);
    lookout = new Lookout(() -> pass == null ? between : pass.stretch(), reach);
  }

  void attach(Host runtime) {
    host = runtime;
    luck = new Luck(runtime);
    Recorder recorder = first.recorder();
    Observer recording = recorder == null ? null : recorder.observerFor(runtime);
    runtime
        .loop()
        .observe(
            recording == null
                ? lookout
                : new Recorded(recording, new Observers(List.of(recording, lookout))));
    runtime.onEachChild(
        child -> {
          hasHadChildren = true;
          unfix();
          Luck.seedChild(child);
          child.loop().observe(lookout.others);
        });
    runtime.onFatal(
        thrown -> {
          Site site = thrown.site();
          String words = Probe.summarize(thrown.value());
          fatalError =
              new Failure(words, site == null ? null : site.file(), site == null ? 0 : site.line());
        });
    vigil = new Vigil(runtime);
  }

  Vigil vigil() {
    return requireNonNull(vigil);
  }

  Host host() {
    return requireNonNull(host);
  }

  void stop() {
    if (host != null) {
      host.supervisor().stop(Stop.Reason.UNWANTED);
    }
  }

  @Nullable Pass pass() {
    return pass;
  }

  private Pass current() {
    return requireNonNull(pass);
  }

  /** Returns whether no test is running or still to run. */
  boolean isIdle() {
    return isIdle;
  }

  /** Further loops leave their mark on the world, and a trace is whole only once its run ends. */
  boolean isLastPass() {
    return pass != null && (hasHadChildren || first.recorder() != null);
  }

  Optional<Failure> fatalError() {
    return Optional.ofNullable(fatalError);
  }

  /** Returns the callback that lets the driver begin. */
  Runnable beginPass(Cue cue) {
    pass = new Pass(cue, this::onWindow);
    isIdle = false;
    ScheduledWorld world = cue.world();
    lookout.others = world.observer();
    narration = null;
    if (world.isReplay() && cue.window() != null) {
      narration = new Narration(host().realm(), world, new Places(project.root, false), reach);
      lookout.others = new Observers(List.of(narration, lookout.others));
    }
    vigil().allow(Vigil.SECONDS_TO_LOAD);
    reseed("");
    return requireNonNull(start);
  }

  /** Returns the pass that has ended, or null before the first. */
  @Nullable Pass endPass() {
    Pass over = pass;
    if (over != null) {
      over.close();
      over.delays = narration == null ? List.of() : narration.remarks();
      over.outOfReach = narration == null ? List.of() : narration.outOfReach();
    }
    pass = null;
    return over;
  }

  /** Returns the pass that the runtime ended in. */
  Pass died(Failure why) {
    pass = pass == null ? new Pass(first, isOpen -> {}) : pass;
    // The loop's thread has gone, and with it the right to ask the loop anything.
    luck = null;
    if (!isIdle) {
      current().died(why);
    }
    return requireNonNull(endPass());
  }

  private void onWindow(boolean opens) {
    Pass now = current();
    if (opens) {
      output.reset();
      lookout.noteLeftovers(host().loop());
    } else {
      now.output = output.text();
      now.stretch().drewRandomNumbers |= luck == null || luck.wasDrawnOn();
    }
    Recorder recorder = now.cue.recorder();
    if (recorder != null && opens) {
      recorder.from();
    } else if (recorder != null && luck != null) {
      recorder.upTo();
    }
    if (now.cue.window() != null) {
      now.cue.world().steer(opens && now.givenUp == null);
      if (opens) {
        now.cue.world().rename(0);
      }
    }
  }

  void giveUp(RuntimeException why) {
    current().givenUp = why;
    current().cue.world().steer(false);
  }

  /** Each test and group has random numbers of its own, whatever ran before it. */
  private void reseed(String name) {
    Luck own = requireNonNull(luck);
    current().stretch().drewRandomNumbers |= own.wasDrawnOn();
    own.reseed(name, current().cue.luck());
  }

  void unfix() {
    if (pass != null) {
      pass.stretch().isFixed = false;
    }
  }

  void reachedOutside(String clause) {
    if (pass != null) {
      pass.reachedOutside(clause);
    }
  }

  /** Under a delay that may be the very race, so it is an excuse only with none. */
  void missedAServer(String clause) {
    if (pass != null && pass.cue.window() == null) {
      pass.lacked(clause);
    }
  }

  @Override
  public Brief brief() {
    Group group = file.group();
    String path = file.path().toString();
    return new Brief(group.runner(), List.of(), path, group.settings(), file.runsEarlierFiles());
  }

  @Override
  public Map<String, String> compiled() {
    return project.compiled;
  }

  @Override
  public void awaitPass(Runnable next) {
    start = next;
    isIdle = pass == null || !pass.isInATest();
  }

  @Override
  public boolean describes() {
    return pass != null && pass.cue.describes();
  }

  @Override
  public boolean wants(int test) {
    return current().cue.runs().test(test);
  }

  @Override
  public void declared(Test test) {
    current().declared.put(test.id(), test);
  }

  @Override
  public void entered(String scope) {
    vigil().allow(scope.isEmpty() ? Vigil.SECONDS_TO_LOAD : Vigil.SECONDS_FOR_FIRST_HOOKS);
    reseed("in " + scope);
    current().entered(scope);
  }

  @Override
  public void began(String id) {
    vigil().allow(Vigil.SECONDS_FOR_A_TEST);
    isIdle = false;
    if (!id.contains("/")) {
      reseed(id);
      current().began(Pass.numberOf(id));
    }
  }

  @Override
  public void ended(String id, Status status, @Nullable Failure failure) {
    vigil().allow(Vigil.SECONDS_FOR_A_TEST);
    current().ended(id, status, failure);
  }

  @Override
  public void troubled(Failure failure) {
    current().troubles.add(failure);
  }

  @Override
  public void lacks(String what) {
    if (pass != null) {
      pass.lacked(what);
    }
  }

  @Override
  public void finished() {
    isIdle = !current().isInATest();
  }
}
