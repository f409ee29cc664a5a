package dev.gyre.node.kernel;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.failure.Failures;
import dev.gyre.node.budget.Exit;
import dev.gyre.node.engine.heap.Checkpoint;
import dev.gyre.node.engine.realm.Agent;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A runtime in virtual time that runs its program again and again. Making a realm and evaluating
 * built-ins is most of a short run's cost, so it does that once, and before each run goes back to a
 * {@link Checkpoint} from just before the main script. One thread at a time may use it.
 */
public final class Reusable implements AutoCloseable {
  private record Loaded(Agent agent, Host host, Lifecycle lifecycle) {}

  private final ExecutorService thread;
  private final Loaded runtime;
  private final Checkpoint start;

  /**
   * Makes the runtime.
   *
   * @param twin is like {@code spec}, but has a world, a disk and streams of its own
   * @param builtins the files to load ahead, as {@link #builtinsOf} gives them
   * @throws UnsupportedOperationException if the JVM hides some of a runtime's state
   */
  public Reusable(Spec spec, Spec twin, List<String> builtins) {
    thread = Executors.newSingleThreadExecutor(body -> Spec.loopThread(body, spec.stack()));
    try {
      Set<Object> shared = onThread(() -> reachOf(load(twin, builtins)));
      runtime = onThread(() -> load(spec, builtins));
      start = onThread(() -> new Checkpoint(runtime, shared));
    } catch (RuntimeException | Error failure) {
      thread.shutdown();
      throw failure;
    }
  }

  /** Returns the built-in files that a runtime has loaded, and will load. */
  public static List<String> builtinsOf(Host host) {
    return host.binding(Builtins.class).loaded;
  }

  private static Loaded load(Spec spec, List<String> builtins) {
    Place place = Place.first(spec);
    EventLoop loop = EventLoop.create(requireNonNull(place.seat()));
    Agent agent = new Agent(spec.engine(), loop, spec.program().env());
    Host host = new Host(spec, place, loop, agent.realm());
    spec.tools().forEach(tool -> tool.accept(host));
    Lifecycle lifecycle = new Lifecycle(host);
    builtins.forEach(host::require);
    return new Loaded(agent, host, lifecycle);
  }

  private static Set<Object> reachOf(Loaded twin) {
    try {
      return Checkpoint.reaches(twin);
    } finally {
      twin.host().close();
      twin.agent().close();
    }
  }

  /**
   * Runs the program, and returns its exit code.
   *
   * @param tool is called after the runtime has gone back to its start, and before the main script
   */
  public int run(Consumer<Host> tool) {
    return onThread(
        () -> {
          start.restore();
          try (Host host = runtime.host()) {
            host.supervisor().restart();
            tool.accept(host);
            return runtime.lifecycle().runLoop();
          } catch (Exit exit) {
            return exit.code();
          }
        });
  }

  /** Returns false after a run that was stopped from outside, which may have struck anywhere. */
  public boolean isSound() {
    return !runtime.host().supervisor().verdict().toCompletableFuture().isDone();
  }

  private <T> T onThread(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, thread).join();
    } catch (CompletionException failed) {
      throw Failures.unchecked(requireNonNull(failed.getCause()));
    }
  }

  @Override
  public void close() {
    thread.execute(runtime.agent()::close);
    thread.shutdown();
  }
}
