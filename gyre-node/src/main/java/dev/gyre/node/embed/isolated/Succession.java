package dev.gyre.node.embed.isolated;

import dev.gyre.loop.Load;
import dev.gyre.node.budget.Threads;
import dev.gyre.node.embed.StoppedException;
import dev.gyre.node.embed.calls.Call;
import dev.gyre.node.embed.calls.Runner;
import java.lang.System.Logger;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A lone isolated runtime: one child after another. A child that is lost is replaced. One that
 * exits of its own will ends the runtime, as it would in the host's JVM.
 */
public final class Succession implements Runner {
  private final Supplier<Runner> start;
  private final CompletableFuture<StoppedException> retired = new CompletableFuture<>();
  private final CompletableFuture<Integer> ended = new CompletableFuture<>();

  /** The calls that wait for the next child. */
  private final ArrayDeque<Call<?>> waiting = new ArrayDeque<>();

  private volatile RemoteRunner child;
  private boolean isReplacing;

  /** Takes what starts a {@link RemoteRunner}, and waits for the first. */
  public Succession(Supplier<Runner> start) {
    this.start = start;
    this.child = (RemoteRunner) start.get();
    follow(child);
  }

  private void follow(RemoteRunner runner) {
    var unused = runner.retired().thenRun(() -> Threads.soon(() -> succeed(runner)));
  }

  private void succeed(RemoteRunner last) {
    StoppedException end = retired.getNow(null);
    if (end == null && !last.hasExited()) {
      synchronized (this) {
        isReplacing = true;
      }
      System.getLogger("dev.gyre").log(Logger.Level.WARNING, "A child JVM is being replaced.");
      try {
        takeOver((RemoteRunner) start.get());
        return;
      } catch (RuntimeException failed) {
        end = new StoppedException("its child JVM could not be replaced", failed);
      }
    }
    refuseCalls(end != null ? end : last.stopped().join());
    ended.complete(last.ended().join());
  }

  private void takeOver(RemoteRunner next) {
    child = next;
    if (retired.isDone()) {
      next.stop(retired.join().reason());
    }
    for (Call<?> call = nextWaiting(); call != null; call = nextWaiting()) {
      next.submit(call);
    }
    follow(next);
  }

  private synchronized @Nullable Call<?> nextWaiting() {
    isReplacing = !waiting.isEmpty() && !child.retired().isDone();
    return isReplacing ? waiting.poll() : null;
  }

  @Override
  public void submit(Call<?> call) {
    call.onReturn(() -> submit(call));
    RemoteRunner serving;
    synchronized (this) {
      serving = isReplacing || child.retired().isDone() ? null : child;
      if (serving == null && !retired.isDone()) {
        waiting.add(call);
        return;
      }
    }
    if (serving == null) {
      call.fail(retired.join());
    } else {
      serving.submit(call);
    }
  }

  private void refuseCalls(StoppedException why) {
    retired.complete(why);
    List<Call<?>> refused;
    synchronized (this) {
      refused = List.copyOf(waiting);
      waiting.clear();
    }
    refused.forEach(call -> call.fail(retired.join()));
  }

  @Override
  public void stop(String reason) {
    refuseCalls(new StoppedException(reason, null));
    child.stop(reason);
  }

  @Override
  public void retire(String reason) {
    refuseCalls(new StoppedException(reason, null));
    child.retire(reason);
  }

  @Override
  public void recall(Call<?> call) {
    child.recall(call);
  }

  @Override
  public CompletableFuture<?> retired() {
    RemoteRunner last = child;
    return last.hasExited() ? last.retired() : retired;
  }

  @Override
  public CompletableFuture<Integer> ended() {
    return ended;
  }

  @Override
  public boolean isLoopThread() {
    return child.isLoopThread();
  }

  @Override
  public Load load() {
    return child.load();
  }

  @Override
  public synchronized int outstandingCalls() {
    return child.outstandingCalls() + (int) waiting.stream().filter(call -> !call.isDone()).count();
  }

  @Override
  public boolean hasJit() {
    return child.hasJit();
  }
}
