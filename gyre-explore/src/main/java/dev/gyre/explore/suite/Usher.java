package dev.gyre.explore.suite;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.narration.Narration;
import dev.gyre.explore.narration.Places;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.steering.NeverEnds;
import dev.gyre.loop.steering.Observers;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.world.World;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.engine.realm.Probe;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.suite.Conductor;
import dev.gyre.trace.record.Recorder;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hears a stage's driver and its loop, keeps the {@link Pass}, and steers during the window. */
final class Usher implements Conductor, Observer {
  /** A test that has waited so long in virtual time is not waiting for anything. */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  private static final int CPU_SECONDS_FOR_A_TEST = 10;
  private static final int CPU_SECONDS_TO_LOAD = 120;
  private static final Observer NOBODY = new Observer() {};

  private final Project project;
  private final TestFile file;
  private final Cue first;
  private final Output output;
  private final Duration reach;
  private final Set<Timer> timers = new LinkedHashSet<>();
  private @Nullable Host host;
  private @Nullable Luck luck;
  private @Nullable Pass pass;
  private @Nullable Narration narration;
  private @Nullable Runnable start;
  private @Nullable Failure fatalError;
  private Observer worlds = NOBODY;
  private boolean isIdle;
  private boolean hasHadChildren;
  private long virtualNanosAtNews;
  private volatile int news;
  private volatile int cpuSeconds = CPU_SECONDS_TO_LOAD;

  Usher(Project project, TestFile file, Cue first, Output output, Duration reach) {
    this.project = project;
    this.file = file;
    this.first = first;
    this.output = output;
    this.reach = reach;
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
                ? this
                : new Recorded(recording, new Observers(List.of(recording, this))));
    runtime.onEachChild(
        child -> {
          hasHadChildren = true;
          unfix();
          Luck.seedChild(child);
          child.loop().observe(worlds);
        });
    runtime.onFatal(
        thrown -> {
          Site site = thrown.site();
          String words = Probe.summarize(thrown.value());
          fatalError =
              new Failure(words, site == null ? null : site.file(), site == null ? 0 : site.line());
        });
    watchCpu(runtime.supervisor());
  }

  /** Stops a runtime that spends long with no news of its tests. Waiting costs it nothing. */
  @SuppressWarnings("deprecation") // JDK 17 has no Thread.threadId.
  private void watchCpu(Supervisor supervisor) {
    long thread = Thread.currentThread().getId();
    long[] seen = {-1, 0};
    supervisor.lookEvery(
        4 * Supervisor.LOOK_MILLIS,
        () -> {
          long used = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread);
          if (seen[0] != news) {
            seen[0] = news;
            seen[1] = used;
          } else if (Duration.ofNanos(used - seen[1]).toSeconds() >= cpuSeconds) {
            supervisor.stop(Stop.Reason.TIME);
          }
        });
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the loop's thread writes.
  private void noteNews(int seconds) {
    news++;
    cpuSeconds = seconds;
    virtualNanosAtNews = host().loop().clock().elapsed();
  }

  int cpuSeconds() {
    return cpuSeconds;
  }

  void checkVirtualTime() {
    long now = host().machine().world().clock().elapsed();
    if (now - virtualNanosAtNews > LONGEST_WAIT.toNanos()) {
      throw new NeverEnds("it was still waiting after " + LONGEST_WAIT.toMinutes() + " minutes");
    }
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

  /**
   * Has the loop cancel the intervals that are left, or all timers. Returns whether there are any.
   */
  boolean cancelTimers(boolean all, World.Events events) {
    List<Timer> left = timers.stream().filter(timer -> all || timer.repeats()).toList();
    if (!left.isEmpty()) {
      events.ready(() -> left.forEach(Timer::cancel));
    }
    return !left.isEmpty();
  }

  /** Returns the callback that lets the driver begin. */
  Runnable beginPass(Cue cue) {
    pass = new Pass(cue, this::onWindow);
    isIdle = false;
    ScheduledWorld world = cue.world();
    worlds = world.observer();
    narration = null;
    if (world.isReplay() && cue.window() != null) {
      narration = new Narration(host().realm(), world, new Places(project.root, false), reach);
      worlds = new Observers(List.of(narration, worlds));
    }
    noteNews(CPU_SECONDS_TO_LOAD);
    reseed("");
    return requireNonNull(start);
  }

  /** Returns the pass that has ended, or null before the first. */
  @Nullable Pass endPass() {
    Pass over = pass;
    if (over != null) {
      over.close();
      over.delays = narration == null ? List.of() : narration.remarks();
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
      Duration elapsed = Duration.ofNanos(host().loop().clock().elapsed());
      timers.forEach(timer -> noteTimer(timer.armedAt().plus(timer.delay()).minus(elapsed)));
      now.stretch().isFixed &= host().loop().resources().operations().isEmpty();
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

  private void noteTimer(Duration dueIn) {
    if (dueIn.compareTo(reach) <= 0) {
      unfix();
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
    noteNews(scope.isEmpty() ? CPU_SECONDS_TO_LOAD : 3 * CPU_SECONDS_FOR_A_TEST);
    reseed("in " + scope);
    current().entered(scope);
  }

  @Override
  public void began(String id) {
    noteNews(CPU_SECONDS_FOR_A_TEST);
    isIdle = false;
    if (!id.contains("/")) {
      reseed(id);
      current().began(Pass.numberOf(id));
    }
  }

  @Override
  public void ended(String id, Status status, @Nullable Failure failure) {
    noteNews(CPU_SECONDS_FOR_A_TEST);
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

  @Override
  public void waiting(Task task) {
    if (task instanceof Timer timer) {
      timers.add(timer);
      noteTimer(timer.delay());
    } else {
      unfix();
    }
    worlds.waiting(task);
  }

  @Override
  public void enqueued(Task task) {
    worlds.enqueued(task);
  }

  @Override
  public void began(Task task) {
    if (task instanceof Timer timer) {
      timers.remove(timer);
    }
    if (pass != null) {
      pass.stretch().ran(task);
    }
    worlds.began(task);
  }

  @Override
  public void ended(Task task) {
    worlds.ended(task);
  }

  @Override
  public void cancelled(Task task) {
    if (task instanceof Timer timer) {
      timers.remove(timer);
    }
    worlds.cancelled(task);
  }
}
