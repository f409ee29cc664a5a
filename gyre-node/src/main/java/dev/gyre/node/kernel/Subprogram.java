package dev.gyre.node.kernel;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.failure.Failures;
import dev.gyre.loop.steering.Seat;
import dev.gyre.loop.world.World;
import dev.gyre.node.budget.Exit;
import dev.gyre.node.budget.Stop;
import dev.gyre.node.budget.Threads;
import dev.gyre.node.host.Program;
import dev.gyre.node.machine.Worlds;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A program that another starts on a further loop, with the same rights and budget. In virtual time
 * the two take turns in one world. It does not keep its parent alive, and ends when that does. Only
 * the parent's thread may use it.
 */
public final class Subprogram {
  /** In virtual time. Node takes longer, so what its parent does at once comes first. */
  private static final long START_MILLIS = 10;

  /** How long a call into Java may hold up a loop that was told to stop. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private static final int OUT_OF_MEMORY = Stop.Reason.HEAP.exitCode();

  private final Host parent;
  private final Place place;
  private final Thread thread;
  private final Line toParent;
  private final Runnable abandon = this::abandon;
  private final CompletableFuture<Host> started = new CompletableFuture<>();
  private final CompletableFuture<Integer> ended = new CompletableFuture<>();
  private volatile @Nullable Integer imposedCode;
  private volatile boolean ranOutOfMemory;

  /**
   * Starts a child process that is Gyre.
   *
   * @param prepare runs on its thread, before any of its JavaScript
   * @param onExit runs on the parent's loop, once it has let go of everything
   */
  public static Subprogram process(
      Host parent, String name, Program program, Consumer<Host> prepare, IntConsumer onExit) {
    return new Subprogram(parent, name, program, new Family(), 1, prepare, onExit).start();
  }

  /** As {@link #process}, for a worker, whose stack is so many times the usual size. */
  public static Subprogram thread(
      Host parent,
      String name,
      Program program,
      double stack,
      Consumer<Host> prepare,
      IntConsumer onExit) {
    Family threads = parent.place().threads();
    return new Subprogram(parent, name, program, threads, stack, prepare, onExit).start();
  }

  private Subprogram(
      Host parent,
      String name,
      Program program,
      Family threads,
      double stack,
      Consumer<Host> prepare,
      IntConsumer onExit) {
    this.parent = parent;
    Family all = parent.place().all();
    Seat seat = parent.seat() == null ? null : parent.seat().another(name, START_MILLIS);
    World world = seat == null ? Worlds.real() : seat;
    place = new Place(name, all.nextNumber(), parent, threads, all, seat);
    toParent = new Line(name).leadTo(parent);
    Spec spec = parent.spec().child(world, program).with(started::complete).with(prepare);
    thread = Spec.loopThread(() -> live(spec, onExit), stack);
  }

  private Subprogram start() {
    parent.place().shareTime(parent.realm().agent());
    try {
      thread.start();
    } catch (OutOfMemoryError noThread) {
      if (place.seat() != null) {
        place.seat().leave(null);
      }
      throw noThread;
    }
    parent.offspring.add(abandon);
    parent.machine().permissions().quotas().loops().add(() -> !ended.isDone());
    return this;
  }

  private void live(Spec spec, IntConsumer onExit) {
    Seat seat = place.seat();
    Throwable failure = null;
    int code = 1;
    try {
      if (seat != null) {
        seat.arrive();
      }
      code = Lifecycle.run(spec, place);
    } catch (Exit beforeItBegan) {
      code = beforeItBegan.code();
    } catch (OutOfMemoryError exhausted) {
      ranOutOfMemory = true;
      code = OUT_OF_MEMORY;
    } catch (StackOverflowError tooSmallToStart) {
      // It ends as a program that threw.
    } catch (Throwable notTheProgramsDoing) {
      failure = notTheProgramsDoing;
    }
    Stop stop = started.isDone() ? started.join().supervisor().stopped() : null;
    ranOutOfMemory |= stop != null && stop.reason() == Stop.Reason.HEAP;
    started.cancel(false);
    boolean wasEnded = imposedCode != null && (seat != null || stop != null);
    int result = wasEnded ? requireNonNull(imposedCode) : code;
    try {
      announce(result, failure, onExit);
    } finally {
      ended.complete(result);
      if (seat != null) {
        Stop spent = parent.supervisor().stoppedOrAbove();
        seat.leave(
            failure != null || spent == null ? failure : new Exit(spent.reason().exitCode()));
      }
    }
  }

  private void announce(int code, @Nullable Throwable failure, IntConsumer onExit) {
    toParent.send(
        "exit",
        () -> {
          parent.offspring.remove(abandon);
          if (failure != null) {
            throw Failures.unchecked(failure);
          }
          onExit.accept(code);
        });
  }

  /** Ends it wherever it is, with this exit code unless it has ended already. */
  public void terminate(int code) {
    Seat seat = place.seat();
    if (seat != null && !seat.isAtRest()) {
      seat.doubt(
          place.name() + " was ended with work in hand, and could have been at any statement");
    }
    end(code);
  }

  private void end(int code) {
    if (ended.isDone() || imposedCode != null) {
      return;
    }
    imposedCode = code;
    if (place.seat() != null) {
      place.seat().evict(new Exit(code));
      return;
    }
    var unused =
        started.thenAccept(
            host -> {
              host.supervisor().stop(Stop.Reason.CLOSED);
              Future<?> lastResort = Threads.after(GRACE, thread::interrupt);
              var unusedToo = ended.thenRun(() -> lastResort.cancel(false));
            });
  }

  /** The end of a process needs to wait for none of its threads. */
  private void abandon() {
    end(1);
    if (!parent.machine().process().isOwn()) {
      ended.copy().completeOnTimeout(1, 3 * GRACE.toMillis(), TimeUnit.MILLISECONDS).join();
    }
  }

  /**
   * Blocks the parent's callback, and returns the exit code or null if time is up.
   *
   * @param nanos {@link Long#MAX_VALUE} for no limit
   */
  public @Nullable Integer await(long nanos) {
    Seat seat = parent.seat();
    if (seat != null) {
      seat.await(ended::isDone, nanos);
    } else {
      // What stops the parent stops this one too, and so ends the wait.
      ended.copy().completeOnTimeout(0, nanos, TimeUnit.NANOSECONDS).join();
    }
    return ended.getNow(null);
  }

  public boolean ranOutOfMemory() {
    return ranOutOfMemory;
  }

  /** Returns the microseconds that its thread has spent in user code, and in the system. */
  public List<Long> cpuMicros() {
    return Threads.cpuMicros(thread);
  }
}
