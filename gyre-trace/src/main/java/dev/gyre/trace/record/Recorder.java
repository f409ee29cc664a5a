package dev.gyre.trace.record;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Failures;
import dev.gyre.loop.world.World;
import dev.gyre.node.embed.RuntimeBuilder;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.host.Program;
import dev.gyre.node.host.Stdio;
import dev.gyre.node.kernel.Exit;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.Spec;
import dev.gyre.node.machine.Machine;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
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

  /** Completes with the way to stop the program, or with null when it has ended by itself. */
  private final CompletableFuture<@Nullable Function<Guard, Exit>> stop = new CompletableFuture<>();

  private final CompletableFuture<Boolean> toldToStop = new CompletableFuture<>();
  private @Nullable Recording recording;
  private boolean virtualTime;
  private boolean closed;

  public Recorder(Limits limits) {
    this.limits = limits;
  }

  /** Runs {@code program} to its end or to a limit. Its output goes to the trace alone. */
  public Trace run(JsEngine engine, World world, Program program) {
    Program captured =
        new Program(
            program.entry(),
            program.arguments(),
            program.env(),
            program.cwd(),
            program.execPath(),
            capture(program.stdio()));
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
    attach(host, () -> {});
  }

  /**
   * As {@link #attach(Host)}.
   *
   * @param beforeEach called before each callback, which it may keep from running by a throw
   */
  public void attach(Host host, Runnable beforeEach) {
    if (recording != null || closed) {
      throw new IllegalStateException("A recorder records one run. Create another.");
    }
    EventLoop loop = host.loop();
    Recording started =
        loop.clock().warmUp(() -> new Recording(host, limits, ownSources(host), beforeEach));
    recording = started;
    virtualTime = !host.machine().keepsRealTime();
    loop.observe(started);

    host.onClose(() -> close(started));
    var unused =
        stop.completeOnTimeout(Guard::timeIsUp, limits.seconds(), TimeUnit.SECONDS)
            .thenAccept(how -> deliver(how, started, loop));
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

  /** The program is either in JavaScript or waiting in the poll phase, so both are told. */
  private synchronized void deliver(
      @Nullable Function<Guard, Exit> how, Recording started, EventLoop loop) {
    if (how == null || closed) {
      return;
    }
    Runnable halt =
        () -> {
          throw how.apply(started.guard());
        };
    toldToStop.complete(true);
    started.probe().interrupt(halt);
    try {
      loop.execute(new Guard.Stop(halt));
    } catch (RejectedExecutionException ended) {
      // The loop is past its last poll.
    }
  }

  private synchronized boolean hasClosed() {
    return closed;
  }

  private synchronized void close(Recording started) {
    closed = true;
    stop.complete(null);
    started.probe().close();
  }

  /**
   * Stops the program as a limit would, so that the trace so far is kept. Any thread may call this.
   */
  public void interrupt() {
    stop.complete(Guard::interrupted);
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
      return hasClosed() ? finish(code) : soFar();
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
    Recording stuck = recording();
    return stuck.finish(requireNonNull(stop.join()).apply(stuck.guard()).code(), virtualTime);
  }

  private Recording recording() {
    if (recording == null) {
      throw new IllegalStateException("The recorder is not attached to a host.");
    }
    return recording;
  }
}
