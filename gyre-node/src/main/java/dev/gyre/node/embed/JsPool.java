package dev.gyre.node.embed;

import dev.gyre.loop.Load;
import dev.gyre.loop.failure.Failures;
import dev.gyre.node.embed.calls.Call;
import dev.gyre.node.embed.calls.Crew;
import dev.gyre.node.embed.calls.Dispatch;
import dev.gyre.node.embed.calls.Runner;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Several runtimes that serve calls in parallel. Each loads its own copy of a module, and keeps its
 * state. A runtime that stops is replaced. Any thread may use it.
 */
public final class JsPool implements AutoCloseable {
  private final Session session;
  private final int size;
  private final Dispatch dispatch;
  private final Crew crew;

  /** The modules that have answered a call, and so must load after a reload too. */
  private final Set<String> used = ConcurrentHashMap.newKeySet();

  private volatile boolean isOpen = true;

  JsPool(Session session, Supplier<Runner> start, Warming warming, int size, Dispatch dispatch) {
    this.session = session;
    this.size = size;
    this.dispatch = dispatch;
    this.crew = new Crew(size, dispatch, start, runner -> warming.applyTo(runner, session));
    try {
      crew.renew(runner -> {}).join();
    } catch (CompletionException failed) {
      close();
      throw Failures.unchecked(Objects.requireNonNull(failed.getCause()));
    }
  }

  /**
   * Returns a module, each call of which goes to the runtime that has the fewest. One that is
   * passed a {@link JsObject} goes to the runtime that has that.
   */
  public JsModule module(String specifier) {
    return new JsModule(session.subject((call, held) -> submit(specifier, call, held), specifier));
  }

  private void submit(String specifier, Call<?> call, CompletableFuture<?> held) {
    if (!used.contains(specifier)) {
      var unused = call.thenRun(() -> used.add(specifier));
    }
    Runner home = session.homeOf(call.request.arguments());
    if (home != null && crew.has(home)) {
      home.submit(call);
    } else {
      dispatch.submit(call, held);
    }
  }

  /** Returns how many calls are waiting for a runtime. */
  public int queued() {
    return dispatch.queued();
  }

  /** Returns the load of each runtime. */
  public List<Load> loads() {
    return crew.serving().stream().map(Runner::load).toList();
  }

  public PoolStats stats() {
    return new PoolStats(
        size, crew.serving().size(), dispatch.running(), dispatch.queued(), crew.restarts());
  }

  /** Returns false once it is shutting down, or while it has no runtime and can start none. */
  public boolean isHealthy() {
    return isOpen && crew.canServe();
  }

  /** As {@link Gyre#hasJit}, for the JVMs that the runtimes are in. */
  public boolean hasJit() {
    return crew.serving().stream().anyMatch(Runner::hasJit);
  }

  /**
   * Reads the modules anew, with no call dropped. New runtimes load each module that has been used,
   * and are warmed. They then take over, and the old ones finish the calls that they have. If the
   * future fails, as for a syntax error, the old ones go on serving.
   */
  public CompletableFuture<Void> reload() {
    return crew.renew(runner -> Warming.load(List.copyOf(used), runner, session));
  }

  /**
   * Refuses new calls, waits up to {@code grace} for those that it has accepted, and closes.
   *
   * @return whether they all ended in time
   */
  public boolean shutdown(Duration grace) {
    var drained = dispatch.drain(new StoppedException("its pool is shutting down", null)).copy();
    isOpen = false;
    long nanos = TimeUnit.NANOSECONDS.convert(grace);
    boolean isDrained = drained.completeOnTimeout(false, nanos, TimeUnit.NANOSECONDS).join();
    close();
    return isDrained;
  }

  /** Fails the calls that are waiting, and closes every runtime as {@link JsRuntime#close} does. */
  @Override
  public void close() {
    isOpen = false;
    dispatch.close(new StoppedException("its pool was closed", null));
    session.close();
    crew.close();
  }
}
