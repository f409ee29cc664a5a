package dev.gyre.cli;

import dev.gyre.loop.world.RealWorld;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import dev.gyre.node.machine.OsProcess;
import dev.gyre.node.process.SignalsBinding;
import dev.gyre.trace.Trace;
import dev.gyre.trace.output.JsonLines;
import dev.gyre.trace.record.Ring;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * What {@code trace --ring} does: runs a program as {@code run} would, and saves its last
 * callbacks.
 */
final class RingRun {
  private static final Map<String, Integer> ENDINGS = Map.of("SIGINT", 2, "SIGTERM", 15);
  private static final int SECONDS_BEFORE_THE_END = 3;

  private final Ring ring;
  private final String signal;
  private final Path folder;
  private final Consumer<Trace> otherOutputs;
  private final CompletableFuture<SignalsBinding> signals = new CompletableFuture<>();
  private int saved;

  RingRun(Ring ring, String signal, Path folder, Consumer<Trace> otherOutputs) {
    this.ring = ring;
    this.signal = signal;
    this.folder = folder;
    this.otherOutputs = otherOutputs;
  }

  int run(Program program) {
    Machine machine =
        Machine.whole(RealWorld.discountingWarmUp(RunCommand.workers()), Terminal.descriptors());
    Thread steward = new Thread(FullHeap::watch, "gyre-steward");
    steward.setDaemon(true);
    steward.start();
    int exitCode = new Spec(JsEngine.forOneRun(), machine, program).with(this::prepare).run();
    save(ring.snapshot());
    signals.join().passOnFatalSignal();
    return exitCode;
  }

  /**
   * A listener of the program's takes a signal's place, and the trace is then saved at its exit.
   */
  private void prepare(Host host) {
    FullHeap.beforeEnd(host::crash);
    signals.complete(host.binding(SignalsBinding.class));
    ring.attach(host);
    OsProcess process = host.machine().process();
    var unused = process.hear(signal, () -> save(ring.snapshot()));
    ENDINGS.forEach(
        (name, number) ->
            process.hear(
                name,
                () -> {
                  save(ring.snapshot().orTimeout(SECONDS_BEFORE_THE_END, TimeUnit.SECONDS));
                  host.crash();
                  process.die(number);
                }));
    Terminal.error(
        "to save the last callbacks: kill -" + signal.substring(3) + " " + process.pid());
  }

  /** A trace that cannot be saved is no reason to end a live program. */
  private void save(CompletableFuture<Trace> snapshot) {
    try {
      write(snapshot.join());
    } catch (CompletionException stuck) {
      Terminal.error("the program is blocked in a call, so its trace is lost");
    } catch (UsageException failed) {
      Terminal.error(String.valueOf(failed.getMessage()));
    }
  }

  private synchronized void write(Trace trace) {
    Path file;
    do {
      file = folder.resolve("gyre-" + ProcessHandle.current().pid() + "-" + ++saved + ".jsonl");
    } while (Files.exists(file));
    Outputs.toFile(file, out -> JsonLines.write(trace, out));
    otherOutputs.accept(trace);
  }
}
