package dev.gyre.node.kernel;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Failures;
import dev.gyre.loop.world.World;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.host.Program;
import dev.gyre.node.process.ProcessBinding;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Runs one Node program from its main script to its exit code. */
public final class NodeProcess {
  /** Room for about as many nested calls as Node allows, in the interpreter's large frames. */
  private static final long STACK_BYTES = 24L << 20;

  private final Host host;
  private final Object lifecycle;

  private NodeProcess(Host host) {
    this.host = host;
    this.lifecycle = host.require("start/main");
  }

  /** Runs {@code program} on a thread of its own, waits for it, and returns its exit code. */
  public static int run(JsEngine engine, World world, Program program) {
    return run(engine, world, program, host -> {});
  }

  /**
   * As {@link #run(JsEngine, World, Program)}.
   *
   * @param prepare called on the loop's thread before any JavaScript runs
   */
  public static int run(JsEngine engine, World world, Program program, Consumer<Host> prepare) {
    try {
      return start(engine, world, program, prepare).join();
    } catch (CompletionException failed) {
      throw Failures.unchecked(requireNonNull(failed.getCause()));
    }
  }

  /** As {@link #run(JsEngine, World, Program, Consumer)}, without waiting. */
  public static CompletableFuture<Integer> start(
      JsEngine engine, World world, Program program, Consumer<Host> prepare) {
    return CompletableFuture.supplyAsync(
        () -> runHere(engine, world, program, prepare),
        body -> new Thread(null, body, "gyre-loop", STACK_BYTES, false).start());
  }

  private static int runHere(
      JsEngine engine, World world, Program program, Consumer<Host> prepare) {
    EventLoop loop = EventLoop.create(world);
    try (Realm realm = world.clock().warmUp(() -> new Realm(engine, loop, program.env()));
        Host host = new Host(program, world, loop, realm)) {
      prepare.accept(host);
      return world.clock().warmUp(() -> new NodeProcess(host)).runLoop();
    } catch (Exit exit) {
      return exit.code();
    }
  }

  private int runLoop() {
    EventLoop loop = host.loop();
    host.realm().promises().trackRejections(hook("unhandledRejection"), hook("rejectionHandled"));
    loop.onUncaught(this::uncaught);
    loop.onBeforeExit(() -> call("beforeExit"));
    loop.onExit(() -> call("exit"));
    loop.run(() -> call("main"));
    return host.realm().ask(hook("exitCode")).int32(0);
  }

  private void uncaught(Throwable throwable) {
    Thrown thrown = Thrown.of(throwable);
    if (thrown == null) {
      // What is not JavaScript's, such as an Exit, goes on up and ends the loop.
      throw Failures.unchecked(throwable);
    }
    try {
      host.realm()
          .call(
              hook("uncaughtException"), null, thrown.value(), ProcessBinding.toJs(thrown.site()));
    } finally {
      host.realm().promises().clearAsyncContext();
    }
  }

  private Object hook(String name) {
    return host.realm().get(lifecycle, name);
  }

  private void call(String name) {
    host.realm().call(hook(name), null);
  }
}
