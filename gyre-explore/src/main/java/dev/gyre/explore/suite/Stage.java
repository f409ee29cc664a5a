package dev.gyre.explore.suite;

import static java.util.Objects.requireNonNull;

import dev.gyre.explore.disk.ScratchDisk;
import dev.gyre.explore.disk.Targets;
import dev.gyre.loop.failure.Failures;
import dev.gyre.loop.steering.NeverEnds;
import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.world.Deadline;
import dev.gyre.net.Loopback;
import dev.gyre.node.budget.Budget;
import dev.gyre.node.budget.Exit;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.suite.Conductor.Failure;
import dev.gyre.node.suite.Conductor.Group;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A runtime that keeps a runner and the project's packages loaded, and plays one file in pass after
 * pass, each in a world and on a disk of its own. Between two passes the loop runs dry.
 */
final class Stage extends Relay {
  private static final Pattern RUNNER =
      Pattern.compile("/node_modules/(mocha|jest-circus|@vitest/runner)/");

  /** What a pass has left behind gets so many turns to end by itself. */
  private static final int TURNS_TO_END = 200;

  private static final int MOST_TURNS_TO_END = 3_000;
  private static final int FIRST_FREE_PORT = 49_152;

  /** Runners keep a little of each pass, so a runtime is not used for ever. */
  private static final int MOST_PASSES = 500;

  final TestFile file;

  private final Project project;
  private final Duration reach;
  private final ScratchDisk disk;
  private final Output output = new Output();
  private final BlockingQueue<Optional<Cue>> cues = new LinkedBlockingQueue<>();
  private volatile CompletableFuture<Pass> played = new CompletableFuture<>();
  private volatile @Nullable Usher usher;
  private volatile boolean isSpent;
  private int passes;
  private int turnsLeft = MOST_TURNS_TO_END;
  private boolean hasClosedServers;

  /** A timer that is further off than {@code reach} cannot be overtaken. */
  Stage(Project project, TestFile file, Instant origin, Duration reach) {
    super(origin);
    this.project = project;
    this.file = file;
    this.reach = reach;
    disk = project.freshDisk(this);
  }

  /** Returns whether it can play no further pass. */
  boolean isSpent() {
    return isSpent || passes >= MOST_PASSES;
  }

  boolean isFresh() {
    return passes == 0;
  }

  /** Plays a pass, and waits for it. One thread at a time may call this. */
  Pass play(Cue cue) {
    played = new CompletableFuture<>();
    cues.add(Optional.of(cue));
    if (passes++ == 0) {
      Group group = file.group();
      Usher made = new Usher(project, file, cue, output, reach);
      usher = made;
      Stdio stdio =
          cue.recorder() == null ? output.asStdio() : cue.recorder().capture(output.asStdio());
      var unused =
          project
              .spec(this, disk, stdio, group.flags(), group.env(), made)
              .with(this::prepare)
              .start()
              .whenComplete(this::ended);
    }
    try {
      return played.join();
    } catch (CompletionException failed) {
      throw Failures.unchecked(requireNonNull(failed.getCause()));
    }
  }

  /** Ends the runtime, and cancels any pass. Any thread may call this. */
  void end() {
    isSpent = true;
    cues.add(Optional.empty());
    if (played.completeExceptionally(new CancellationException()) && usher != null) {
      usher().stop();
    }
  }

  private Usher usher() {
    return requireNonNull(usher);
  }

  private void prepare(Host host) {
    usher().attach(host);
    // A test that waits for nothing must not end the process, but be found out.
    var unused = host.loop().openHandle("gyre test");
    Supervisor supervisor = host.supervisor();
    Budget any = Budget.UNLIMITED;
    supervisor.limitTo(
        new Budget(any.callbacks(), any.steps(), any.outputBytes(), any.time(), true));
    loopback().onMiss = this::missed;
  }

  private Loopback loopback() {
    return usher().host().place().all().part(Loopback.class, Loopback::new);
  }

  private void missed(String target, boolean isLocal) {
    String port = target.substring(target.lastIndexOf(':') + 1);
    if (!isLocal) {
      usher().reachedOutside("it reaches the real host " + target);
    } else if (!port.matches("\\d+") || Integer.parseInt(port) < FIRST_FREE_PORT) {
      usher().missedAServer("it connects to " + target + ", where none of its own servers listens");
    }
  }

  @Override
  public Runnable keepPace(String outsider) {
    usher().reachedOutside("it starts " + outsider);
    return super.keepPace(outsider);
  }

  @Override
  public void doubt(String reason) {
    usher().unfix();
    super.doubt(reason);
  }

  @Override
  boolean isReadByAnOnlooker() {
    String caller = Steering.caller();
    if (caller != null && RUNNER.matcher(caller).find()) {
      return true;
    }
    usher().unfix();
    return false;
  }

  @Override
  public void poll(boolean mayWait, @Nullable Deadline nextTimer, Events events) {
    Usher now = usher();
    if (!now.isIdle()) {
      turnsLeft = MOST_TURNS_TO_END;
      now.vigil().checkVirtualTime();
    } else if (turnsLeft-- == 0) {
      throw new Exit(0);
    } else if (now.lookout.cancelTimers(turnsLeft < MOST_TURNS_TO_END - TURNS_TO_END, events)) {
      return;
    }
    try {
      super.poll(mayWait, nextTimer, events);
    } catch (ScheduledWorld.Repeats repeats) {
      now.giveUp(repeats);
      poll(mayWait, nextTimer, events);
    } catch (NeverEnds dry) {
      if (!now.isIdle()) {
        throw new NeverEnds("nothing is left that could end what it waits for");
      }
      if (now.isLastPass()) {
        throw new Exit(0);
      }
      hasClosedServers = !hasClosedServers;
      events.ready(hasClosedServers ? loopback()::reset : beginNextPass());
    }
  }

  private Runnable beginNextPass() {
    Pass over = usher().endPass();
    if (over != null) {
      played.complete(over);
    }
    Cue cue;
    try {
      cue = cues.take().orElseThrow(() -> new Exit(0));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new Exit(0);
    }
    turnsLeft = MOST_TURNS_TO_END;
    disk.reset();
    cue.world().steer(false);
    cue.world().findTargetsBy(new Targets(disk)::of);
    handOverTo(cue.world());
    return usher().beginPass(cue);
  }

  private void ended(@Nullable Integer exitCode, @Nullable Throwable thrown) {
    isSpent = true;
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
    try {
      played.complete(usher().died(deathOf(exitCode, cause)));
    } catch (RuntimeException fault) {
      played.completeExceptionally(fault);
    }
  }

  private Failure deathOf(@Nullable Integer exitCode, @Nullable Throwable cause) {
    Usher now = usher();
    Stop stop = now.host().supervisor().stopped();
    if (cause instanceof NeverEnds never) {
      return new Failure(String.valueOf(never.getMessage()).replace("The program", "It"), null, 0);
    } else if (stop == null && cause == null) {
      return now.fatalError()
          .orElse(new Failure("It ends the process, with exit code " + exitCode + ".", null, 0));
    }
    Site loop = stop == null ? null : stop.loop();
    String where = loop == null ? "" : " in the loop at line " + loop.line();
    String clause =
        cause instanceof OutOfMemoryError || (stop != null && stop.reason() == Stop.Reason.HEAP)
            ? "it runs out of memory under Gyre"
            : stop == null
                ? "Gyre failed as it ran (" + cause + ")"
                : "it was still busy"
                    + where
                    + " after "
                    + now.vigil().secondsAllowed()
                    + " s of CPU, so it spins or is too slow under Gyre";
    now.reachedOutside(clause);
    return new Failure(clause, null, 0);
  }
}
