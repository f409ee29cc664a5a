package dev.gyre.node.kernel;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.failure.Failures;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.realm.Engine;
import dev.gyre.node.host.Program;
import dev.gyre.node.machine.Machine;
import dev.gyre.node.options.CommandLine;
import dev.gyre.node.permissions.Permissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/**
 * All that a runtime starts from. A worker or a child starts from {@link #child}, and so has its
 * parent's permissions, and no more.
 *
 * @param tools each is called on the runtime's thread, in order, before any JavaScript runs. One
 *     that is to follow what the runtime starts asks for that with {@link Host#onEachChild}.
 */
public record Spec(Engine engine, Machine machine, Program program, List<Consumer<Host>> tools) {
  /** Room for about as many nested calls as Node allows, in the interpreter's large frames. */
  private static final long STACK_BYTES = 24L << 20;

  private static final int NODES_STACK_KB = 984;

  public Spec {
    tools = List.copyOf(tools);
  }

  public Spec(Engine engine, Machine machine, Program program) {
    this(engine, machine, program, List.of());
  }

  public Spec restrictedTo(Permissions permissions) {
    return new Spec(engine, machine.restrictedTo(permissions), program, tools);
  }

  public Spec with(Consumer<Host> tool) {
    List<Consumer<Host>> more = new ArrayList<>(tools);
    more.add(tool);
    return new Spec(engine, machine, program, more);
  }

  public Spec child(World world, Program other) {
    return new Spec(engine, machine.forChild(world), other);
  }

  /** Runs the program on a thread of its own. The result is its exit code. */
  public CompletableFuture<Integer> start() {
    return CompletableFuture.supplyAsync(
        () -> Lifecycle.run(this, Place.first(this)), body -> loopThread(body, stack()).start());
  }

  /** Returns how many times the usual stack {@code --stack-size} asks for. */
  double stack() {
    return !program.execArgv().isEmpty()
            && CommandLine.parse(program.execArgv()).values().get("stack-size")
                instanceof String size
        ? Math.max(0.1, Math.min(40, Double.parseDouble(size) / NODES_STACK_KB))
        : 1;
  }

  static Thread loopThread(Runnable body, double stack) {
    return new Thread(null, body, "gyre-loop", (long) (stack * STACK_BYTES), false);
  }

  /** As {@link #start}, and waits. */
  public int run() {
    try {
      return start().join();
    } catch (CompletionException failed) {
      throw Failures.unchecked(requireNonNull(failed.getCause()));
    }
  }
}
