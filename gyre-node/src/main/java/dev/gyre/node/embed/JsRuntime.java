package dev.gyre.node.embed;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Load;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.budget.Threads;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import dev.gyre.node.permissions.FileGrants;
import dev.gyre.node.permissions.Permissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One Node program with its own event loop and thread, which lives until it is closed or fails. Any
 * thread may use it.
 */
public final class JsRuntime implements AutoCloseable {
  private static final Duration LONGEST_CLOSE = Duration.ofSeconds(5);

  /** Every runtime of the JVM shares parsed and compiled code through this. */
  private static final JsEngine ENGINE = new JsEngine();

  private record Parts(EventLoop loop, Supervisor supervisor, Bridge bridge, Thread thread) {}

  final Workload workload = new Workload();

  private final Settings settings;
  private final boolean isPooled;
  private final CompletableFuture<Parts> ready = new CompletableFuture<>();

  /** Completes when it takes no more calls, which may be before its last ones have ended. */
  private final CompletableFuture<Boolean> retired = new CompletableFuture<>();

  private final CompletableFuture<StoppedException> stopped = new CompletableFuture<>();
  private final CompletableFuture<Integer> ended;

  JsRuntime(Settings settings, boolean isPooled) {
    this.isPooled = isPooled;
    this.settings = settings;
    World world =
        settings.virtualTime()
            ? new VirtualWorld(() -> workload.unanswered().anyMatch(call -> call.started))
            : RealWorld.discountingWarmUp(RealWorld.DEFAULT_WORKERS);
    Program program =
        new Program(
            new Program.Hosted(),
            List.of(),
            settings.env(),
            settings.modules().cwd(),
            "gyre",
            settings.stdio().get());
    ended =
        CompletableFuture.completedFuture(new Spec(ENGINE, Machine.real(world), program))
            .thenComposeAsync(this::start, settings.starter())
            .handle(this::ended);
    ready.join();
  }

  private CompletableFuture<Integer> start(Spec spec) {
    FileGrants files = settings.modules().grants(settings.readable(), settings.writable());
    return spec.restrictedTo(
            new Permissions(Optional.of(files), Optional.of(settings.network()), settings.rights()))
        .with(this::prepare)
        .with(settings.instrument())
        .start();
  }

  private void prepare(Host host) {
    Bridge bridge = new Bridge(this, host, settings.modules().base());
    Parts parts = new Parts(host.loop(), host.supervisor(), bridge, Thread.currentThread());
    host.binding(EmbedBinding.class).connect(bridge, settings, () -> ready.complete(parts));
    host.onFatal(
        thrown -> refuseCalls("an error was not caught", bridge.toException(thrown.value())));
    host.loop().openHandle("Java host");
    LongTurns.watch(host, settings);
  }

  private int ended(@Nullable Integer exitCode, @Nullable Throwable failure) {
    refuseCalls(
        failure == null ? "it exited with code " + exitCode : "it failed",
        failure == null ? null : failure.getCause());
    ready.completeExceptionally(stopped.join());
    return exitCode == null ? 1 : exitCode;
  }

  /**
   * Returns a module, named as {@code import} or {@code require} would from the modules' folder.
   */
  public JsModule module(String specifier) {
    return new JsModule((call, held) -> submit(call), specifier, settings.deadline());
  }

  /** Returns the loop's delay, utilisation and queue depths. */
  public Load load() {
    return ready.join().loop().load();
  }

  /** Returns how many calls have been made and not yet answered. */
  public int outstandingCalls() {
    return workload.size();
  }

  public boolean isRunning() {
    return !retired.isDone();
  }

  /** Returns a stage that gives the exit code once the runtime has let go of everything. */
  public CompletionStage<Integer> exitCode() {
    return ended.minimalCompletionStage();
  }

  /**
   * Stops the runtime wherever it is, fails its outstanding calls, and waits until it has released
   * its loop, sockets and files. It waits five seconds at most for a Java function that blocks.
   */
  @Override
  public void close() {
    stop("it was closed");
    if (!isLoopThread()) {
      ended.copy().completeOnTimeout(0, LONGEST_CLOSE.toNanos(), TimeUnit.NANOSECONDS).join();
    }
  }

  void submit(Call<?> call) {
    if (track(call)) {
      post(() -> call.start(ready.join().bridge()));
    }
  }

  /** As {@link #submit}, on the loop's thread. */
  void runNow(Call<?> call) {
    if (track(call)) {
      call.start(ready.join().bridge());
    }
  }

  /** Sees to it that the call ends with the runtime. Returns false if that has already ended. */
  private boolean track(Call<?> call) {
    call.loopThread = ready.join().thread();
    workload.add(call);
    var unused = call.whenComplete((result, failure) -> untrack(call));
    if (stopped.isDone()) {
      call.fail(stopped.join());
    }
    return !stopped.isDone();
  }

  private void untrack(Call<?> call) {
    workload.remove(call);
    if (call.over.isDone()) {
      return;
    } else if ((!call.started && call.isCancelled()) || call.deadline == null) {
      call.over.complete(true);
      return;
    }
    if (call.started) {
      call.errand.abandon();
    }
    var unused = Suspicion.raise(this, call.timeLeft()).thenRun(() -> call.over.complete(true));
  }

  /** Has the runtime stopped if its loop proves to be stuck. */
  void suspect(Duration patience) {
    var unused = Suspicion.raise(this, patience);
  }

  /** Returns whose code holds the loop, if it is a call's. */
  @Nullable Errand runningErrand() {
    return ready.join().bridge().errands.current();
  }

  /**
   * Lets a pool's other calls end before {@code exit} does away with their runtime. Returns false
   * if there are none.
   */
  boolean putOffExit(Errand errand, int code, Runnable exit) {
    List<CompletableFuture<?>> others = workload.beside(errand);
    if (!isPooled || others.isEmpty()) {
      return false;
    }
    retired.complete(true);
    errand.abandon();
    workload.blame(errand, new StoppedException("it exited with code " + code, null));
    // A subscription has no deadline as a whole, and nor has a promise inside a result.
    Future<?> limit =
        Threads.after(workload.timeLeft(deadline()), () -> stop("it exited with code " + code));
    var unused = ended.thenRun(() -> limit.cancel(false));
    var unusedToo =
        CompletableFuture.allOf(others.toArray(CompletableFuture[]::new))
            .whenComplete((all, failure) -> post(exit));
    return true;
  }

  void post(Runnable callback) {
    try {
      ready.join().loop().execute(callback);
    } catch (RejectedExecutionException ending) {
      // ended() fails whatever was waiting for this.
    }
  }

  void stop(String reason) {
    refuseCalls(reason, null);
    if (ended.isDone()) {
      return;
    }
    Parts parts = ready.join();
    parts.supervisor().stop(Stop.Reason.CLOSED);
    // That does not reach a loop that is blocked in Java.
    Future<?> lastResort = Threads.after(Suspicion.GRACE, parts.thread()::interrupt);
    var unused = ended.thenRun(() -> lastResort.cancel(false));
  }

  /** Only the first reason counts. */
  private void refuseCalls(String reason, @Nullable Throwable cause) {
    stopped.complete(new StoppedException(reason, cause));
    retired.complete(true);
    workload.unanswered().forEach(call -> call.fail(stopped.join()));
  }

  CompletionStage<?> retired() {
    return retired;
  }

  boolean isLoopThread() {
    return Thread.currentThread() == ready.join().thread();
  }

  boolean hasStopped() {
    return stopped.isDone();
  }

  Duration deadline() {
    return settings.deadline();
  }
}
