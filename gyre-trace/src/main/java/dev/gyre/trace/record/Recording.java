package dev.gyre.trace.record;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Handle;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Phase;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.world.Clock;
import dev.gyre.node.budget.Exit;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.engine.realm.Glance;
import dev.gyre.node.engine.realm.Probe;
import dev.gyre.node.engine.realm.Purpose;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.engine.realm.Throws;
import dev.gyre.node.kernel.Host;
import dev.gyre.trace.Event;
import dev.gyre.trace.Event.Change;
import dev.gyre.trace.Trace;
import dev.gyre.trace.Trace.Place;
import java.util.ArrayDeque;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns what one loop tells into events. It lives on the loop's thread. */
final class Recording implements Observer {
  final Endings endings;

  private final Backlog backlog = new Backlog();
  private final Plan plan;
  private final Sources sources;
  private final Journal journal;
  private final CallStack stack;
  private final Clock clock;
  private final Describer describer;
  private final @Nullable Follower follower;
  private final @Nullable Stopping stopping;
  private final @Nullable Stopwatch stopwatch;
  private final @Nullable Idling idling;
  private final @Nullable Batch batch;
  private final Host host;
  private final boolean isVirtual;

  /** What puts its times on the first loop's clock. */
  private final long offset;

  /** More than one only while the top level of an ES module runs its promise jobs. */
  private final ArrayDeque<Scheduled> running = new ArrayDeque<>();

  /** Runs now, or else threw last: the listeners for its error run after it has ended. */
  private @Nullable Scheduled current;

  private @Nullable Task currentTask;
  private long nextNumber;
  private Phase phase = Phase.MAIN;
  private boolean phaseIsNew;
  private boolean hasThrown;

  /** A further loop has the recording of the {@code first} that it is traced with. */
  Recording(Host host, Plan plan, Predicate<String> watched, @Nullable Recording first) {
    this.plan = plan;
    this.host = host;
    clock = host.loop().clock();
    isVirtual = !host.machine().keepsRealTime();
    offset = first == null || isVirtual ? 0 : first.clock.elapsed() - clock.elapsed();
    sources = new Sources(host.program().cwd());
    endings = new Endings(host);
    journal =
        new Journal(plan, isVirtual, sources.nameOf(host.program().entry()), sources, backlog);
    stack = new CallStack(journal::add, sources, plan.keepsAll());
    follower = plan.follows() ? new Follower(this, host, watched, stack, sources) : null;
    Glance glance = follower == null ? new Glance(host.realm(), watched) : follower.probe.glance();
    describer = new Describer(glance, stack, sources, follower == null ? null : follower.pending);
    stopwatch =
        plan.isTimed() || !isVirtual ? new Stopwatch(host, glance, sources, this::catchUp) : null;
    batch =
        follower == null ? new Batch(this, host, offset, glance, requireNonNull(stopwatch)) : null;
    Diagnosis diagnosis = new Diagnosis(backlog, stack, sources);
    stopping =
        plan.limits() == null
            ? null
            : new Stopping(
                host,
                plan.limits(),
                first == null ? null : first.stopping,
                diagnosis,
                this::stopped);
    if (stopping != null && !plan.isWindowed()) {
      stopping.start();
    }
    idling =
        plan.isTimed() && plan.follows() && isVirtual && first == null ? new Idling(host) : null;
    host.onClose(
        () -> {
          catchUp();
          journal.noteWhatIsAlive();
        });
  }

  /** Returns what the loop is to tell. */
  Observer observer() {
    return batch == null ? this : batch;
  }

  /** It looks at the stack for the first callbacks, and at the real clock in virtual time. */
  boolean mayHearLate() {
    return nextNumber >= Describer.START_UP && !isVirtual && !hasThrown;
  }

  boolean hasThrown() {
    return hasThrown;
  }

  private void catchUp() {
    if (batch != null) {
      batch.catchUp();
    }
  }

  long now() {
    return batch == null ? clock.elapsed() + offset : batch.time;
  }

  private long loadingNanos() {
    return batch == null ? host.loadingNanos() : batch.loadingNanos;
  }

  private long realTime(long now) {
    return isVirtual ? System.nanoTime() : now;
  }

  @Nullable Scheduled running() {
    return running.peek();
  }

  @Nullable Origin origin() {
    return describer.origin(current);
  }

  @Override
  public void phase(Phase entered, long turn) {
    stack.clear();
    phase = entered;
    phaseIsNew = true;
    endings.goOn();
    current = null;
    if (idling != null) {
      idling.moved(entered == Phase.POLL);
    }
    Event.Alive alive = entered == Phase.PENDING ? backlog.keepsAlive() : null;
    journal.add(new Event.PhaseBegan(entered, turn, now(), alive));
  }

  @Override
  public void waiting(Task task) {
    Scheduled callback = schedule(task);
    add(Change.WAIT, callback, callback.scheduledTime);
  }

  @Override
  public void enqueued(Task task) {
    if (stopping != null && task.callback() instanceof Supervisor.Wake stop) {
      stop.run();
    }
    Scheduled waited = backlog.waiting(task);
    Scheduled callback = waited == null ? schedule(task) : waited;
    callback.isReady = true;
    add(Change.ENQUEUE, callback, waited == null ? callback.scheduledTime : now());
  }

  @Override
  public void cancelled(Task task) {
    Scheduled callback = backlog.take(task);
    add(Change.CANCEL, callback, now());
  }

  @Override
  public void opened(Handle handle) {
    if (idling != null) {
      idling.opened(handle);
    }
    backlog.add(handle, describer.originOfLasting(current));
  }

  @Override
  public void serving(Handle handle) {
    Scheduled callback = running.peek();
    if (callback != null && callback.queue() == Queue.IO && stack.isEmpty()) {
      callback.origin = backlog.originOf(handle);
      if (callback.detail.isEmpty()) {
        callback.detail = handle.name().equals("server") ? "accept" : handle.name();
      }
    }
  }

  @Override
  public void began(Task task) {
    Queue queue = task.queue();
    boolean queued = queue != Queue.MAIN && queue != Queue.HOOK;
    Scheduled callback =
        queued ? null : Describer.unqueued(queue, nextNumber++, now(), phaseIsNew ? phase : null);
    if (stopping != null && follower != null) {
      // A limit may end the run here, with the callback still in its queue.
      stopping.beginning(callback == null ? requireNonNull(backlog.find(task)) : callback);
      follower.callbackBegins();
    }
    callback = callback == null ? backlog.take(task) : callback;
    if (idling != null) {
      idling.moved(false);
    }
    stack.clear();
    running.push(callback);
    current = callback;
    currentTask = task;
    phaseIsNew = false;
    long now = now();
    hasThrown = false;
    endings.goOn();
    add(Change.BEGIN, callback, now);
    if (stopwatch != null) {
      stopwatch.start(callback, realTime(now), loadingNanos());
      turn();
    }
  }

  @Override
  public void threw(Task task, Throwable throwable) {
    Thrown thrown = Thrown.of(throwable);
    if (thrown != null) {
      fail(false, thrown.value(), thrown.site());
    } else if (throwable instanceof Exit || throwable instanceof OutOfMemoryError) {
      running.element().wasCutShort = true;
      endings.cutShortBy(throwable);
    }
  }

  void rejected(Object error) {
    fail(current != null && current.is(Kind.HOOK), error, Site.ofError(error));
  }

  /** An error that none of the program's code threw is put down to the call that led to it. */
  private void fail(boolean rejection, Object value, @Nullable Site made) {
    Place at = follower == null ? null : follower.faults.placeOf(Throws.identityOf(value));
    at = at == null ? sources.place(made) : at;
    at = at == null && current != null ? current.scheduledAt() : at;
    stack.clear();
    hasThrown = true;
    boolean handled = endings.fail();
    journal.add(new Event.Failed(rejection, Probe.summarize(value), at, current, now(), handled));
  }

  /** Hears what leaves the program's code while its line is still known. */
  void unwinding(Object thrown) {
    if (thrown instanceof Exit exit) {
      endings.exitAt(exit, stack.lastPlace());
    }
  }

  @Override
  public void ended(Task task) {
    stack.clear();
    Scheduled callback = running.pop();
    long now = now();
    if (stopwatch != null) {
      stopwatch.stop(callback, realTime(now), loadingNanos());
      turn();
    }
    if (phase == Phase.EXIT && callback.is(Kind.HOOK) && !callback.wasCutShort) {
      endings.readExitCode();
    }
    add(Change.END, callback, now);
    current = hasThrown ? callback : running.peek();
    currentTask = null;
    if (stopping != null) {
      stopping.ended(running.peek());
    }
  }

  /** A batch tells the stopwatch itself, as it happens. */
  private void turn() {
    if (batch == null) {
      requireNonNull(stopwatch).turn(!running.isEmpty());
    }
  }

  private void add(Change change, Scheduled callback, long time) {
    stack.record();
    boolean isGone = change == Change.END || change == Change.CANCEL;
    boolean mayChange = isGone && plan.keepsAll() && phase != Phase.MAIN;
    Event.Alive next = mayChange ? backlog.nextKeeper() : null;
    if (next == null) {
      journal.add(change, callback, time);
    } else {
      journal.add(new Event.Changed(change, callback, time, next));
    }
  }

  private Scheduled schedule(Task task) {
    // On a real clock, the work of following a program must not make a timer due.
    Scheduled callback = follower == null ? describe(task) : clock.leaveOut(() -> describe(task));
    if (current != null) {
      callback.causeNumber = current.number;
      callback.cause = plan.keepsAll() ? current : null;
    }
    backlog.add(task, callback);
    return callback;
  }

  private Scheduled describe(Task task) {
    boolean isRepeat = task == currentTask && task instanceof Timer timer && timer.repeats();
    Purpose known = batch == null ? null : batch.purpose;
    return describer.describe(task, known, nextNumber++, now(), current, isRepeat);
  }

  /** Counts statements, and returns how many the callback that runs has had. */
  long count(int statements) {
    Scheduled callback = running.isEmpty() ? current : running.peek();
    if (callback != null) {
      callback.statements += statements;
    }
    return requireNonNull(stopping).count(statements, nextNumber);
  }

  void wrote(boolean stderr, String text) {
    stack.record();
    requireNonNull(stopping).wrote(text);
    journal.add(new Event.Output(stderr, text, current, now()));
  }

  void delayed(String text, @Nullable Task operation) {
    stack.record();
    Scheduled callback = operation == null ? null : backlog.find(operation);
    journal.add(new Event.Delayed(sources.shortenIn(text), callback, now()));
  }

  private void stopped(String limit, String message, Diagnosis.Finding finding) {
    stack.record();
    endings.metALimit();
    journal.add(new Event.Stopped(limit, message, finding.text(), finding.place(), now()));
  }

  /** Forgets all that has happened. The callbacks that run begin here. */
  void restart() {
    journal.restart();
    running.descendingIterator().forEachRemaining(each -> journal.add(Change.BEGIN, each, now()));
    stack.recordAnew();
    requireNonNull(stopping).start();
  }

  /** Returns the trace so far of a program that goes on. */
  Trace snapshot() {
    catchUp();
    stack.record();
    if (stopwatch != null) {
      running.forEach(callback -> stopwatch.read(callback, realTime(now()), loadingNanos()));
    }
    return journal.excerpt(endings.running(now()), pending());
  }

  /** Records no more, and stops the program at no limit of callbacks or statements. */
  void stop() {
    journal.pause();
    requireNonNull(stopping).pause();
  }

  /** Returns the trace of a run that has ended, or that is stuck in a call into Java. */
  Trace finish(int code) {
    catchUp();
    while (!running.isEmpty()) {
      running.element().wasCutShort = true;
      stack.clear();
      Scheduled callback = running.pop();
      if (stopwatch != null) {
        stopwatch.stop(callback, realTime(now()), loadingNanos());
      }
      journal.add(Change.END, callback, now());
    }
    stack.clear();
    return journal.finish(endings.describe(code, phase, backlog.all().size(), now()), pending());
  }

  private @Nullable Pending pending() {
    return follower == null ? null : follower.pending;
  }
}
