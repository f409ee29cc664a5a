package dev.gyre.loop;

import dev.gyre.loop.steering.ScheduledWorld;
import dev.gyre.loop.steering.Witness;
import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.loop.world.VirtualWorld;
import dev.gyre.loop.world.World;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs callbacks in the order that Node.js 24 runs them.
 *
 * <pre>{@code
 * EventLoop loop = EventLoop.create();
 * loop.run(() -> {
 *   loop.setTimeout(() -> System.out.println("third"), Duration.ofMillis(5));
 *   loop.queueMicrotask(() -> System.out.println("second"));
 *   loop.nextTick(() -> System.out.println("first"));
 * });
 * }</pre>
 *
 * <p>A loop runs once, and belongs to the thread that created it. Any thread may call {@link
 * #execute}, {@link #load} and {@link #instantSource}, and use a {@link LoopExecutor}. Every other
 * call from another thread, here or on a timer, handle or promise of this loop, throws {@link
 * IllegalStateException}.
 */
public final class EventLoop implements Executor {
  private final World world;
  private final Dispatcher dispatcher = new Dispatcher(this::resumeDrainLater, this::hasTurn);
  private final Microtasks microtasks = new Microtasks(dispatcher);
  private final Immediates immediates = new Immediates(dispatcher, microtasks);
  private final Handles handles = new Handles(dispatcher, microtasks);
  private final Stages stages = new Stages();
  private final Timers timers;
  private final Io io;
  private final Waits waits;

  private Runnable beforeExit = () -> {};
  private Runnable exit = () -> {};
  private @Nullable Runnable eachTurn;
  private @Nullable Backlog backlog;
  private boolean started;
  private boolean hasEnded;

  private EventLoop(World world) {
    this.world = world;
    this.timers = new Timers(world.clock(), dispatcher, microtasks);
    this.io = new Io(world, dispatcher, microtasks);
    this.waits = new Waits(this, dispatcher, microtasks, timers);
  }

  /** Returns a loop on the real clock, with a pool of four worker threads. */
  public static EventLoop create() {
    return create(RealWorld.create());
  }

  /** Returns a loop in the given world, which it closes when it has run. */
  public static EventLoop create(World world) {
    return new EventLoop(world);
  }

  /** Returns a loop that never waits for a timer and takes the same order on every run. */
  public static EventLoop virtual() {
    return create(new VirtualWorld());
  }

  private void runPhases(Runnable main) {
    runMain(main);
    do {
      if (isAlive()) {
        timers.runDue();
        do {
          runTurn();
        } while (isAlive());
      }
      runHook(Phase.BEFORE_EXIT, beforeExit);
    } while (isAlive() || !io.closeInboxIfEmpty());
    runHook(Phase.EXIT, exit);
  }

  void runTurn() {
    dispatcher.nextTurn();
    io.runPending();
    io.poll(mayWait(), timers.nextDeadline());
    immediates.runBatch();
    handles.runCloseCallbacks();
    timers.runDue();
  }

  /**
   * Runs {@code main}, then everything that follows from it, until nothing keeps the loop alive.
   * What a callback throws ends the run and is thrown from here, unless {@link #onUncaught} says
   * otherwise; a checked exception is wrapped in a {@link
   * java.util.concurrent.CompletionException}.
   */
  public void run(Runnable main) {
    dispatcher.checkThread();
    if (started) {
      throw new IllegalStateException("An event loop runs only once. Create another.");
    }
    started = true;
    try {
      runPhases(main);
    } catch (Dispatcher.Stopped expected) {
      // stop() asked for this.
    } finally {
      hasEnded = true;
      io.closeInbox();
      stages.cancelAll();
      if (backlog != null) {
        backlog.end();
      }
      world.close();
    }
  }

  /** Runs what has been scheduled so far, as {@link #run(Runnable)} does. */
  public void run() {
    run(() -> {});
  }

  private void runMain(Runnable main) {
    dispatcher.enter(Phase.MAIN);
    try {
      dispatcher.run(new Job(Queue.MAIN, main));
    } finally {
      waits.mainEnded();
    }
    timers.announceDue(world.clock().mainScriptEnded());
    microtasks.drain();
  }

  private void runHook(Phase phase, Runnable hook) {
    dispatcher.enter(phase);
    microtasks.runAndDrain(new Job(Queue.HOOK, hook));
  }

  boolean isAlive() {
    return isWaiting() || hasWorkNow() || io.hasPosts();
  }

  private boolean mayWait() {
    return waits.maySleep(isWaiting()) && !hasWorkNow();
  }

  private boolean isWaiting() {
    return timers.hasRefs() || handles.hasRefs() || io.hasOperations();
  }

  private boolean hasWorkNow() {
    return immediates.hasRefs() || handles.hasClosing() || io.hasPending();
  }

  private boolean hasTurn() {
    return world.hasTurn();
  }

  /** A throw skips the drain that follows its callback. One more check phase makes up for it. */
  private void resumeDrainLater() {
    immediates.add(Immediate.RESUME_DRAIN);
  }

  /** Ends the run when the current callback returns. All that is queued is dropped. */
  public void stop() {
    dispatcher.checkThread();
    dispatcher.stop();
  }

  /** Runs {@code callback} when the current one ends, ahead of any promise job. */
  public void nextTick(Runnable callback) {
    dispatcher.checkThread();
    microtasks.addTick(callback);
  }

  /** Runs {@code callback} as a promise job: after the ticks, before the loop moves on. */
  public void queueMicrotask(Runnable callback) {
    dispatcher.checkThread();
    microtasks.addPromiseJob(callback);
  }

  /** Takes back the queued ticks and promise jobs whose callbacks pass the test. */
  public void cancelMicrotasks(Predicate<Object> isUnwanted) {
    dispatcher.checkThread();
    microtasks.cancel(isUnwanted);
  }

  /**
   * Runs the promise jobs now, from inside a callback and so ahead of its ticks. The top level of
   * an ES module ends this way.
   */
  public void runPromiseJobs() {
    dispatcher.checkThread();
    microtasks.runPromiseJobs();
  }

  /**
   * Runs {@code callback} once, no sooner than {@code delay} from now. As in Node, the delay is cut
   * to whole milliseconds, and less than one counts as one.
   *
   * @throws IllegalArgumentException if the delay is longer than 100 years
   */
  public Timer setTimeout(Runnable callback, Duration delay) {
    dispatcher.checkThread();
    return timers.add(callback, delay, false);
  }

  /** Runs {@code callback} again and again, {@code period} after each run began. */
  public Timer setInterval(Runnable callback, Duration period) {
    dispatcher.checkThread();
    return timers.add(callback, period, true);
  }

  /** Runs {@code callback} in the next check phase. */
  public Immediate setImmediate(Runnable callback) {
    dispatcher.checkThread();
    return immediates.add(callback);
  }

  /** Runs {@code callback} in the next pending phase: for I/O whose result is known at once. */
  public void defer(Runnable callback) {
    dispatcher.checkThread();
    io.defer(callback);
  }

  /**
   * As {@link #defer}, but a chain of these runs to its end straight after a poll, where one of
   * those would be broken off after eight. The caller must bound the chain.
   */
  public void deferWithinPoll(Runnable callback) {
    dispatcher.checkThread();
    io.deferWithinPoll(callback);
  }

  /** Returns how many callbacks have begun, ticks and promise jobs included. */
  public long callbacksBegun() {
    return dispatcher.begun();
  }

  /** Returns how many finished operations, posts and other events the polls have found. */
  public long eventsPolled() {
    return io.eventsPolled;
  }

  /** Returns a handle, which keeps the loop alive until it is closed or unref'd. */
  public Handle openHandle(String name) {
    dispatcher.checkThread();
    return handles.open(name);
  }

  /** Runs {@code work} on the worker pool, and {@code callback} in a later poll phase. */
  public <T> void submit(Operation.Kind kind, Callable<T> work, Operation.Callback<T> callback) {
    dispatcher.checkThread();
    io.submit(new Operation<>(kind, work, callback));
  }

  /** Runs {@code work} on the worker pool, and settles the promise in a later poll phase. */
  public <T> Promise<T> submit(Callable<T> work) {
    return submit(Operation.Kind.WORK, work);
  }

  /** As {@link #submit(Callable)}, for work that has a name. */
  public <T> Promise<T> submit(Operation.Kind kind, Callable<T> work) {
    Promise.Resolvers<T> result = Promise.withResolvers(this);
    submit(
        kind,
        work,
        new Operation.Callback<T>() {
          @Override
          public void succeeded(T value) {
            result.resolve(value);
          }

          @Override
          public void failed(Throwable failure) {
            result.reject(failure);
          }
        });
    return result.promise();
  }

  /**
   * Runs {@code callback} in a poll phase, and wakes the loop for it. Any thread may call this. To
   * keep the loop alive for callbacks that are yet to be posted, hold a {@link Handle}.
   *
   * @throws RejectedExecutionException if the loop has ended
   */
  @Override
  public void execute(Runnable callback) {
    io.post(callback);
  }

  /** Returns a new executor that stands for a pool of one thread. */
  public LoopExecutor newExecutor() {
    return newExecutor(1);
  }

  /**
   * Returns a new executor that stands for a pool of so many threads. Its tasks all run on the
   * loop's, and a search tries them in each order that such a pool could.
   */
  public LoopExecutor newExecutor(int threads) {
    return new LoopExecutor(backlog(), threads);
  }

  private Backlog backlog() {
    dispatcher.checkThread();
    if (backlog == null) {
      Witness search = world instanceof ScheduledWorld steered ? steered : null;
      backlog = new Backlog(this, timers, microtasks, waits, search);
      Deadlocks.watch(backlog);
      if (hasEnded) {
        backlog.end();
      }
    }
    return backlog;
  }

  /** Returns the date and time by this loop's clock. Any thread may use it. */
  public InstantSource instantSource() {
    Clock clock = world.clock();
    if (world instanceof RealWorld) {
      return InstantSource.system();
    }
    return () ->
        dispatcher.isOnLoopThread() ? clock.readDate() : clock.origin().plusNanos(clock.elapsed());
  }

  /**
   * Turns the loop until {@code stage} is complete, and then is its {@code join}. Only the main
   * script may wait so.
   *
   * @throws IllegalStateException if nothing is left on the loop that could complete it
   */
  public <T> T await(CompletionStage<T> stage) throws InterruptedException {
    CompletableFuture<T> future = stage.toCompletableFuture();
    // The post wakes the loop, and tells a search if it comes from another thread.
    var unused = future.whenComplete((value, failure) -> execute(() -> {}));
    waits.turnUntil(future::isDone, Waits.FOR_EVER);
    return future.join();
  }

  /**
   * Turns the loop for so long, and then until no task of an executor is ready. Only the main
   * script may wait so.
   */
  public void runFor(Duration time) throws InterruptedException {
    waits.turnUntil(() -> false, Timers.bounded(TimeUnit.NANOSECONDS.convert(time)));
    waits.turnUntil(() -> backlog == null || !backlog.hasReady(), Waits.FOR_EVER);
  }

  /**
   * Hands {@code handler} whatever a callback throws, and each rejection that nothing handles. The
   * loop goes on unless the handler throws.
   */
  public void onUncaught(Consumer<Throwable> handler) {
    dispatcher.checkThread();
    dispatcher.onUncaught(handler);
  }

  /**
   * Runs {@code hook} as each check phase begins, unseen by the observer: for housekeeping. Hooks
   * add up, and run in order.
   */
  public void onEachTurn(Runnable hook) {
    dispatcher.checkThread();
    Runnable earlier = eachTurn;
    eachTurn =
        earlier == null
            ? hook
            : () -> {
              earlier.run();
              hook.run();
            };
    immediates.onEachTurn(eachTurn);
  }

  /** Runs {@code hook} each time the loop runs out of work. The loop resumes if it adds some. */
  public void onBeforeExit(Runnable hook) {
    dispatcher.checkThread();
    beforeExit = hook;
  }

  /** Runs {@code hook} last. Of what it schedules, only ticks and promise jobs run. */
  public void onExit(Runnable hook) {
    dispatcher.checkThread();
    exit = hook;
  }

  /** Tells {@code observer} of all that happens from now on. Set it before scheduling anything. */
  public void observe(Observer observer) {
    dispatcher.checkThread();
    dispatcher.observe(observer);
  }

  /** Returns where a promise implementation reports rejections that have no handler. */
  public Rejections rejections() {
    dispatcher.checkThread();
    return microtasks.rejections();
  }

  /** Returns the time since the loop was created. A busy-wait on this ends in virtual time too. */
  public Duration now() {
    return Duration.ofNanos(clock().read());
  }

  /** Returns how busy the loop is. Any thread may call this. */
  public Load load() {
    return io.load(immediates.size(), timers.size());
  }

  /** Returns what keeps the loop alive. */
  public Resources resources() {
    dispatcher.checkThread();
    return new Resources(io.kindsUnderWay(), handles.names(), timers.refs(), immediates.refs());
  }

  /** Returns the clock that this loop's timers follow. */
  public Clock clock() {
    dispatcher.checkThread();
    return world.clock();
  }

  Stages stages() {
    dispatcher.checkThread();
    return stages;
  }

  Dispatcher dispatcher() {
    return dispatcher;
  }
}
