package dev.gyre.node.kernel;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.failure.Failures;
import dev.gyre.node.budget.Cut;
import dev.gyre.node.budget.Exit;
import dev.gyre.node.engine.realm.Agent;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.engine.realm.Thrown;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one Node program from its main script to its exit code. */
final class Lifecycle {
  private final Host host;
  private final Object lifecycle;

  Lifecycle(Host host) {
    this.host = host;
    this.lifecycle = host.require(host.place().isThread() ? "workers/main" : "start/main");
  }

  static int run(Spec spec, Place place) {
    EventLoop loop = EventLoop.create(place.seat() == null ? spec.machine().world() : place.seat());
    try (Agent agent =
            loop.clock().warmUp(() -> new Agent(spec.engine(), loop, spec.program().env()));
        Host host = new Host(spec, place, loop, agent.realm())) {
      host.inherit();
      for (Consumer<Host> tool : spec.tools()) {
        tool.accept(host);
      }
      return host.load(() -> new Lifecycle(host)).runLoop();
    } catch (Exit exit) {
      return exit.code();
    }
  }

  int runLoop() {
    EventLoop loop = host.loop();
    host.realm().promises().trackRejections(hook("unhandledRejection"), hook("rejectionHandled"));
    loop.onUncaught(this::uncaught);
    loop.onBeforeExit(() -> call("beforeExit"));
    loop.onExit(this::exit);
    loop.run(this::runMain);
    return host.realm().ask(hook("exitCode")).int32(0);
  }

  private void runMain() {
    call("main");
    host.loopStartedAt = host.loop().clock().elapsed();
  }

  private void exit() {
    host.loopExitedAt = host.loop().clock().elapsed();
    call("exit");
  }

  private void uncaught(Throwable throwable) {
    if (throwable instanceof Cut || Steering.endsAMatch(throwable)) {
      host.realm().promises().clearAsyncContext();
      return;
    }
    Thrown thrown = Thrown.of(throwable);
    if (thrown == null) {
      // What is not JavaScript's, such as an Exit, goes on up and ends the loop.
      throw Failures.unchecked(throwable);
    }
    try {
      host.realm().call(hook("uncaughtException"), null, thrown.value(), describe(thrown.site()));
    } catch (Cut listenerWasStuck) {
      // The loop goes on.
    } finally {
      host.realm().promises().clearAsyncContext();
    }
  }

  private static @Nullable Object describe(@Nullable Site site) {
    return site == null
        ? null
        : Map.of(
            "file", site.file(), "line", site.line(), "column", site.column(), "text", site.text());
  }

  private Object hook(String name) {
    return host.realm().get(lifecycle, name);
  }

  private void call(String name) {
    host.realm().call(hook(name), null);
  }
}
