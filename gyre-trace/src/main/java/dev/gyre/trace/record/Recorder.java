package dev.gyre.trace.record;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.failure.Failures;
import dev.gyre.loop.steering.Delay;
import dev.gyre.loop.steering.ScheduledWorld;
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
import dev.gyre.trace.Summary;
import dev.gyre.trace.Trace;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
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
  private static final int OUT_OF_MEMORY = 134;
  private static final int SECONDS_TO_STOP = 3;

  private final Loops loops = new Loops();

  private final CompletableFuture<Boolean> interrupted = new CompletableFuture<>();

  /** Completes when the program is told to stop, with what to do if it never does. */
  private final CompletableFuture<IntSupplier> toldToStop = new CompletableFuture<>();

  private @Nullable Recording recording;
  private Plan plan;
  private Consumer<String> echo = text -> {};
  private @Nullable Trace window;
  private volatile boolean closed;

  public Recorder(Limits limits) {
    plan = new Plan(Plan.ALL, limits, false, false);
  }

  /**
   * Times each callback by the real clock, in virtual time too, for the trace's {@link Summary}.
   * That then differs from run to run.
   */
  public Recorder timed() {
    plan = new Plan(plan.callbacks(), plan.limits(), true, plan.isWindowed());
    return this;
  }

  /**
   * Keeps a {@link #timed} summary and the events that end the run, in memory that does not grow.
   *
   * @param output takes what the program prints, on either stream
   */
  public Recorder summaryOnly(Consumer<String> output) {
    plan = new Plan(0, plan.limits(), true, false);
    echo = output;
    return this;
  }

  /** Keeps only what happens between {@link #from} and {@link #upTo}, and limits only that. */
  public Recorder windowed() {
    plan = new Plan(Plan.ALL, plan.limits(), plan.isTimed(), true);
    return this;
  }

  /** Begins the window. Call it on the loop's thread. */
  public void from() {
    window = null;
    recording().restart();
  }

  /** Ends the window, which otherwise ends with the run. Call it on the loop's thread. */
  public void upTo() {
    window = recording().snapshot();
    recording().stop();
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
        new Capture(text -> wrote(false, text)),
        new Capture(text -> wrote(true, text)),
        descriptor -> descriptor == 0 && stdio.isTerminal().test(0));
  }

  private void wrote(boolean stderr, String text) {
    recording().wrote(stderr, text);
    echo.accept(text);
  }

  /** Records the one runtime that {@code builder} starts. Its output goes to the trace alone. */
  public RuntimeBuilder attachTo(RuntimeBuilder builder) {
    Stdio streams =
        capture(new Stdio(InputStream.nullInputStream(), System.out, System.err, fd -> false));
    return builder.output(streams.out(), streams.err()).instrument(this::attach);
  }

  /** Starts to record. Call it once, on the loop's thread. */
  public void attach(Host host) {
    host.loop().observe(observerFor(host));
  }

  /**
   * As {@link #attach}, for a caller who has the loop's observer, and passes on all that it hears.
   */
  public Observer observerFor(Host host) {
    if (recording != null || closed) {
      throw new IllegalStateException("A recorder records one run. Create another.");
    }
    Recording started = Loops.record(host, plan, null);
    recording = started;
    host.onClose(() -> closed = true);
    loops.follow(host, plan, started);
    if (host.machine().world() instanceof ScheduledWorld replay) {
      replay.onDelay(delay -> started.delayed(delay.describe(), operationOf(delay)));
    }

    Supervisor supervisor = host.supervisor();
    var unused = interrupted.thenRun(() -> supervisor.stop(Stop.Reason.UNWANTED));
    var unusedToo =
        supervisor
            .verdict()
            .thenAccept(why -> toldToStop.complete(() -> supervisor.stopNow(why).code()));
    return started;
  }

  private static @Nullable Operation<?> operationOf(Delay delay) {
    if (delay instanceof Delay.Hold hold) {
      return hold.operation();
    }
    return delay instanceof Delay.Slow slow ? slow.operation() : null;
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
    return traceOf(ended, exitCode);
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
        recording().endings.ranOutOfMemory();
        return finish(OUT_OF_MEMORY);
      }
      throw Failures.unchecked(requireNonNull(failed.getCause()));
    }
  }

  /** The loop's thread is in a call that does not return, and so leaves the recording alone. */
  private Trace soFar() {
    return traceOf(recording(), toldToStop.join().getAsInt());
  }

  private Trace traceOf(Recording ended, int exitCode) {
    return (window == null ? ended.finish(exitCode) : window).withLoops(loops.ended());
  }

  private Recording recording() {
    if (recording == null) {
      throw new IllegalStateException("The recorder is not attached to a host.");
    }
    return recording;
  }
}
