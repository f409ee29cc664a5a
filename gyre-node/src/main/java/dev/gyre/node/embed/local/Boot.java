package dev.gyre.node.embed.local;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import dev.gyre.node.embed.calls.Limits;
import dev.gyre.node.embed.calls.Setup;
import dev.gyre.node.engine.heap.BoundedEngine;
import dev.gyre.node.engine.realm.Engine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import dev.gyre.node.permissions.FileGrants;
import dev.gyre.node.permissions.Permissions;
import dev.gyre.node.permissions.Quota;
import dev.gyre.node.permissions.Quotas;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Makes the kernel's spec of a {@link Setup}, and starts it. */
final class Boot {
  private record Bounds(long heap, int bigIntBits) {}

  /** The runtimes of the JVM that have the same bounds share parsed and compiled code. */
  private static final Map<Bounds, Engine> ENGINES = new ConcurrentHashMap<>();

  private Boot() {}

  /** The result is the exit code. */
  static CompletableFuture<Integer> start(LocalRunner runner) {
    Setup setup = runner.setup;
    World world =
        setup.virtualTime()
            ? new VirtualWorld(() -> !runner.workload.started.isEmpty())
            : RealWorld.discountingWarmUp(RealWorld.DEFAULT_WORKERS);
    Stdio stdio =
        new Stdio(
            InputStream.nullInputStream(),
            new Output(runner, 1, runner.link.output()),
            new Output(runner, 2, runner.link.output()),
            descriptor -> false);
    Program program =
        new Program(
            new Program.Hosted(), List.of(), setup.env(), setup.modules().cwd(), "gyre", stdio);
    FileGrants files = setup.modules().grants(setup.readable(), setup.writable());
    Engine engine = runner.link.engine().orElseGet(() -> engineFor(setup.limits()));
    return new Spec(engine, Machine.real(world), program)
        .restrictedTo(
            new Permissions(
                Optional.of(files), Optional.of(setup.network()), setup.rights(), quotasOf(runner)))
        .with(host -> runner.prepare(host, setup.modules().base()))
        .with(runner.link.tool())
        .start();
  }

  /** What a call has left open stays so, and only a new runtime is rid of it. */
  private static Quotas quotasOf(LocalRunner runner) {
    Limits limits = runner.setup.limits();
    Runnable onTight =
        () -> {
          if (runner.setup.isPooled()) {
            runner.retire("it had nearly as many files, sockets or workers as the host allows");
          }
        };
    return new Quotas(
        new Quota(limits.descriptors(), onTight),
        new Quota(limits.descriptors(), onTight),
        new Quota(limits.workers(), onTight));
  }

  private static Engine engineFor(Limits limits) {
    return ENGINES.computeIfAbsent(
        new Bounds(limits.heap(), limits.bigIntBits()),
        bounds -> new BoundedEngine(bounds.heap(), bounds.bigIntBits(), null));
  }
}
