package dev.gyre.node.embed.local;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Load;
import dev.gyre.node.budget.Pace;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.JsException;
import dev.gyre.node.embed.StoppedException;
import dev.gyre.node.embed.calls.Call;
import dev.gyre.node.embed.calls.HostFunction;
import dev.gyre.node.embed.calls.Link;
import dev.gyre.node.embed.calls.Runner;
import dev.gyre.node.embed.calls.Setup;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.kernel.Host;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A runtime on a thread of this JVM: the life of its calls, and its own end. */
public final class LocalRunner implements Runner {
  private static final Duration GRACE = Duration.ofSeconds(1);

  private record Parts(Bridge bridge, Thread thread) {}

  final Workload workload = new Workload();
  final Setup setup;
  final Link link;

  /** What code that no call began counts as. */
  private final Errand nobody;

  private final CompletableFuture<Parts> ready = new CompletableFuture<>();
  private final CompletableFuture<StoppedException> retired = new CompletableFuture<>();
  private final CompletableFuture<StoppedException> stopped = new CompletableFuture<>();
  private final CompletableFuture<Integer> ended;

  /** What a retired runtime does when its last call has ended. */
  private final AtomicReference<@Nullable Runnable> leave = new AtomicReference<>();

  private final Object hostCode = new Object();
  private boolean isInHostCode;
  private volatile boolean hasExited;
  private volatile long lastCallAt = System.nanoTime();

  /** Starts a runtime, and waits until it can take calls. */
  public LocalRunner(Setup setup, Link link) {
    this.setup = setup;
    this.link = link;
    this.nobody = newErrand(null);
    ended =
        CompletableFuture.completedFuture(this)
            .thenComposeAsync(Boot::start, link.starter())
            .handle(this::end);
    ready.join();
  }

  /** Runs on the loop's thread, before any JavaScript. */
  void prepare(Host host, String folder) {
    Bridge bridge = new Bridge(this, host, folder);
    Parts parts = new Parts(bridge, Thread.currentThread());
    host.binding(EmbedBinding.class).connect(bridge, () -> ready.complete(parts));
    host.onFatal(
        thrown -> refuseCalls("an error was not caught", bridge.toException(thrown.value())));
    host.loop().openHandle("Java host");
    Pace.serve(this::runningErrand);
    LongTurns.watch(host, this);
    Watch.over(this, bridge);
  }

  private int end(@Nullable Integer exitCode, @Nullable Throwable failure) {
    hasExited = failure == null && !retired.isDone();
    refuseCalls(
        failure == null ? "it exited with code " + exitCode : "it failed",
        failure == null ? null : failure.getCause());
    ready.completeExceptionally(stopped.join());
    return exitCode == null ? 1 : exitCode;
  }

  Errand newErrand(@Nullable Object context) {
    return new Errand(context, setup.limits().heap());
  }

  /** Another thread may ask this of a loop that stands still. */
  Errand runningErrand() {
    Errand running = isReady() ? ready.join().bridge().errands.current() : null;
    return running == null ? nobody : running;
  }

  private boolean isReady() {
    return ready.isDone() && !ready.isCompletedExceptionally();
  }

  @Override
  public void submit(Call<?> call) {
    workload.waiting.add(call);
    track(call);
    if (stopped.isDone() || (retired.isDone() && call.request.target() instanceof String)) {
      recall(call);
    } else {
      post(() -> start(call));
    }
  }

  private void start(Call<?> call) {
    Errand errand = Bridge.errandOf(call).orElseGet(() -> newErrand(call.context));
    synchronized (workload) {
      if (stopped.isDone() || call.isDone() || !workload.waiting.remove(call)) {
        return;
      }
      workload.started.put(call, errand);
    }
    ready.join().bridge().start(call, errand);
  }

  /** Takes the promise inside a result as a call that has started. */
  void follow(Call<?> call, Errand errand) {
    workload.started.put(call, errand);
    track(call);
    if (stopped.isDone()) {
      call.fail(stopped.join());
    }
  }

  private void track(Call<?> call) {
    call.goTo(this);
    var unused = call.handle((result, failure) -> untrack(call, failure));
  }

  private boolean untrack(Call<?> call, @Nullable Throwable failure) {
    boolean wasWaiting;
    Errand errand;
    synchronized (workload) {
      wasWaiting = workload.waiting.remove(call);
      errand = workload.started.remove(call);
    }
    lastCallAt = System.nanoTime();
    boolean isLate = failure instanceof TimeoutException;
    if (call.over.isDone() || !call.isWith(this)) {
      return false;
    } else if (call.deadline == null || (errand == null && !(wasWaiting && isLate))) {
      return call.over.complete(true);
    } else if (errand != null) {
      errand.isAbandoned = true;
    }
    // Until the loop has come round, the call may be what holds it.
    workload.overdue.addAndGet(isLate ? 1 : 0);
    post(
        () -> {
          workload.overdue.addAndGet(isLate ? -1 : 0);
          call.over.complete(true);
          if (errand != null) {
            ready.join().bridge().abort(errand, isLate ? "TimeoutError" : "AbortError");
          }
        });
    workload.abandoned.add(call);
    var unused = call.over.thenRun(() -> workload.abandoned.remove(call));
    return stopped.isDone() && call.over.complete(true);
  }

  @Override
  public void recall(Call<?> call) {
    if (workload.waiting.remove(call)) {
      call.giveBack(retired.getNow(new StoppedException("its loop was busy", null)));
    }
  }

  /** Fails what is left of an errand. Returns false if nobody was waiting for it. */
  boolean blame(Errand errand, RuntimeException fault) {
    return !errand.equals(nobody) && workload.blame(errand, fault);
  }

  /** Fails an errand that went past a limit, and has its code ended. */
  void doom(Errand errand, String code, String reason) {
    blame(errand, new JsException("RangeError", reason, code, null, Map.of(), null));
    errand.isDoomed = !errand.equals(nobody);
  }

  @Nullable Object callHost(HostFunction function, Errand errand, List<@Nullable Object> copies) {
    if (!isLoopThread()) {
      return function.call(errand.context, copies);
    }
    synchronized (hostCode) {
      isInHostCode = true;
    }
    try {
      return function.call(errand.context, copies);
    } finally {
      synchronized (hostCode) {
        isInHostCode = false;
        // An interrupt was for that code alone.
        Thread.interrupted();
      }
    }
  }

  void interruptHostCode() {
    synchronized (hostCode) {
      if (isInHostCode) {
        ready.join().thread().interrupt();
      }
    }
  }

  @Override
  public void retire(String reason) {
    retire(reason, () -> stop(reason));
  }

  private void retire(String reason, Runnable last) {
    if (retired.complete(new StoppedException(reason, null))) {
      workload.waiting.stream().filter(Call::isReturnable).toList().forEach(this::recall);
      leave.set(last);
    }
  }

  void leaveIfFinished() {
    if (leave.get() != null
        && workload.isFinished(
            Duration.ofNanos(System.nanoTime() - lastCallAt), setup.deadline())) {
      Threads.soon(requireNonNull(leave.getAndSet(null)));
    }
  }

  /**
   * Lets a pool's other calls end before {@code exit} does away with their runtime. Returns false
   * if there are none.
   */
  boolean putOffExit(Errand errand, int code, Runnable exit) {
    if (!setup.isPooled() || !workload.hasMoreThan(errand)) {
      return false;
    }
    String reason = "it exited with code " + code;
    retire(
        reason,
        () -> {
          post(exit);
          unlessEndedIn(GRACE.multipliedBy(5), () -> stop(reason));
        });
    errand.isAbandoned = !errand.equals(nobody);
    blame(errand, new StoppedException(reason, null));
    return true;
  }

  void post(Runnable callback) {
    try {
      ready.join().bridge().host.loop().execute(callback);
    } catch (RejectedExecutionException ending) {
      // end() fails whatever was waiting for this.
    }
  }

  @Override
  public void stop(String reason) {
    stop(reason, Stop.Reason.CLOSED);
  }

  void stop(String reason, Stop.Reason kind) {
    refuseCalls(reason, null);
    if (!ended.isDone()) {
      Parts parts = ready.join();
      parts.bridge().host.supervisor().stop(kind);
      // That does not reach a loop that is blocked in Java.
      unlessEndedIn(GRACE, parts.thread()::interrupt);
    }
  }

  private void unlessEndedIn(Duration time, Runnable lastResort) {
    Future<?> timer = Threads.after(time, lastResort);
    var unused = ended.thenRun(() -> timer.cancel(false));
  }

  /** Only the first reason counts. */
  private void refuseCalls(String reason, @Nullable Throwable cause) {
    StoppedException stop = new StoppedException(reason, cause);
    retired.complete(stop);
    stopped.complete(stop);
    List.copyOf(workload.waiting).forEach(this::recall);
    List<Call<?>> started;
    synchronized (workload) {
      started = List.copyOf(workload.started.keySet());
    }
    started.forEach(call -> call.fail(stopped.join()));
    workload.abandoned.forEach(call -> call.over.complete(true));
  }

  /** Returns whether the program ended of its own will. */
  public boolean hasExited() {
    return hasExited;
  }

  /** Completes when it has begun to stop, which a thread that is held in Java may long delay. */
  public CompletableFuture<StoppedException> stopped() {
    return stopped;
  }

  @Override
  public CompletableFuture<?> retired() {
    return retired;
  }

  @Override
  public CompletableFuture<Integer> ended() {
    return ended;
  }

  @Override
  public boolean isLoopThread() {
    return isReady() && Thread.currentThread() == ready.join().thread();
  }

  @Override
  public Load load() {
    return ready.join().bridge().host.loop().load();
  }

  @Override
  public int outstandingCalls() {
    return workload.waiting.size() + workload.started.size();
  }

  @Override
  public boolean hasJit() {
    return JsEngine.hasJit();
  }
}
