package dev.gyre.trace.record;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.failure.Failures;
import dev.gyre.loop.world.World;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.embed.RuntimeBuilder;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Records one run.
 *
 * <pre>{@code
 * Trace trace = new Recorder(Limits.DEFAULT).run(engine, new VirtualWorld(), program);
 * }</pre>
 *
 * <p>To record a program that something else runs, give it {@link #capture}'s streams, {@link
 * #attach} to its host before any JavaScript runs, and call {@link #finish} when it has ended.
 */
public final class Recorder {
  private static final String PACKAGES = "/node_modules/";
  private static final int OUT_OF_MEMORY = 134;
  private static final int SECONDS_TO_STOP = 3;

  private final Limits limits;

  private final CompletableFuture<Boolean> interrupted = new CompletableFuture<>();

  /** Completes when the program is told to stop, with what to do if it never does. */
  private final CompletableFuture<IntSupplier> toldToStop = new CompletableFuture<>();

  private @Nullable Recording recording;
  private boolean virtualTime;
  private volatile boolean closed;

  public Recorder(Limits limits) {
    this.limits = limits;
  }

  /** Runs {@code program} to its end or to a limit. Its output goes to the trace alone. */
  public Trace run(JsEngine engine, World world, Program program) {
    Program captured = program.withStdio(capture(program.stdio()));
    return finishAfter(
        () -> new Spec(engine, Machine.real(world), captured).with(this::attach).run());
  }

  /** Returns streams that read what {@code stdio} reads, and write to the trace. */
  public Stdio capture(Stdio stdio) {
    return new Stdio(
        stdio.in(),
        new Capture(text -> recording().wrote(false, text)),
        new Capture(text -> recording().wrote(true, text)),
        descriptor -> descriptor == 0 && stdio.isTerminal().test(0));
  }

  /** Records the one runtime that {@code builder} starts. Its output goes to the trace alone. */
  public RuntimeBuilder attachTo(RuntimeBuilder builder) {
    Stdio streams =
        capture(new Stdio(InputStream.nullInputStream(), System.out, System.err, fd -> false));
    return builder.output(streams.out(), streams.err()).instrument(this::attach);
  }

  /** Starts to record. Call it once, on the loop's thread. */
  public void attach(Host host) {
    if (recording != null || closed) {
      throw new IllegalStateException("A recorder records one run. Create another.");
    }
    EventLoop loop = host.loop();
    Recording started = loop.clock().leaveOut(() -> new Recording(host, limits, ownSources(host)));
    recording = started;
    virtualTime = !host.machine().keepsRealTime();
    loop.observe(started);
    host.onClose(() -> closed = true);

    Supervisor supervisor = host.supervisor();
    if (virtualTime) {
      host.onEachChild(child -> child.loop().observe(new Spending(supervisor)));
    }
    var unused = interrupted.thenRun(() -> supervisor.stop(Stop.Reason.UNWANTED));
    var unusedToo =
        supervisor
            .verdict()
            .thenAccept(why -> toldToStop.complete(() -> supervisor.stopNow(why).code()));
  }

  /** A further loop's callbacks are not in the trace, but count toward its limits. */
  private record Spending(Supervisor supervisor) implements Observer {
    @Override
    public void began(Task task) {
      supervisor.began(task.queue() != Queue.MAIN && task.queue() != Queue.HOOK);
    }
  }

  /** Packages count as built-ins do, apart from one that holds the main script. */
  private static Predicate<String> ownSources(Host host) {
    String main = host.program().entry() instanceof Program.File file ? file.path() : "";
    return new NoDeeperThan(
        depthInPackages(main.startsWith("/") ? main : host.program().cwd() + "/" + main));
  }

  /** A record, so that the runs of one engine share their instrumentation. */
  private record NoDeeperThan(int depth) implements Predicate<String> {
    @Override
    public boolean test(String name) {
      return depthInPackages(name) <= depth;
    }
  }

  private static int depthInPackages(String path) {
    int depth = 0;
    for (int at = path.indexOf(PACKAGES); at >= 0; at = path.indexOf(PACKAGES, at + 1)) {
      depth++;
    }
    return depth;
  }

  /**
   * Stops the program as a limit would, so that the trace so far is kept. Any thread may call this.
   */
  public void interrupt() {
    interrupted.complete(true);
  }

  /** Returns the trace of a run that has ended. Call it once. */
  public Trace finish(int exitCode) {
    Recording ended = recording();
    // It holds all of the program's memory.
    recording = null;
    return ended.finish(exitCode, virtualTime);
  }

  /**
   * Returns the trace of {@code run}, which gives an exit code or runs out of memory. If it is told
   * to stop while it is blocked outside JavaScript, it is left to its thread, and ends when it can.
   */
  public Trace finishAfter(IntSupplier run) {
    CompletableFuture<Integer> exitCode =
        CompletableFuture.supplyAsync(
            run::getAsInt, body -> new Thread(body, "gyre-trace").start());
    var unused =
        toldToStop.thenRun(
            () -> exitCode.completeOnTimeout(Limits.EXIT_CODE, SECONDS_TO_STOP, TimeUnit.SECONDS));
    try {
      int code = exitCode.join();
      return closed ? finish(code) : soFar();
    } catch (CompletionException failed) {
      if (failed.getCause() instanceof OutOfMemoryError) {
        recording().ranOutOfMemory();
        return finish(OUT_OF_MEMORY);
      }
      throw Failures.unchecked(requireNonNull(failed.getCause()));
    }
  }

  /** The loop's thread is in a call that does not return, and so leaves the recording alone. */
  private Trace soFar() {
    return recording().finish(toldToStop.join().getAsInt(), virtualTime);
  }

  private Recording recording() {
    if (recording == null) {
      throw new IllegalStateException("The recorder is not attached to a host.");
    }
    return recording;
  }
}
