package dev.gyre.trace.record;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Handle;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Phase;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.steering.Labelled;
import dev.gyre.loop.world.Clock;
import dev.gyre.node.budget.Supervisor;
import dev.gyre.node.engine.realm.Probe;
import dev.gyre.node.engine.realm.Purpose;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Thrown;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.process.ProcessBinding;
import dev.gyre.trace.Event;
import dev.gyre.trace.Event.Cause;
import dev.gyre.trace.Event.Change;
import dev.gyre.trace.Event.Ending;
import dev.gyre.trace.Limits;
import dev.gyre.trace.Trace;
import dev.gyre.trace.Trace.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns what the loop and the probe tell into events. It lives on the loop's thread. */
final class Recording implements Observer, Probe.Listener {
  private static final int HURRY_AFTER_STATEMENTS = 100_000;
  private static final int RESERVE_BYTES = 1 << 20;

  private final List<Event> events = new ArrayList<>();
  private final CallStack stack;
  private final Backlog backlog = new Backlog();
  private final Sources sources;
  private final String entry;
  private final Clock clock;
  private final Stopping stopping;
  private final Probe probe;
  private final ProcessBinding process;

  /** More than one only while the top level of an ES module runs its promise jobs. */
  private final ArrayDeque<Scheduled> running = new ArrayDeque<>();

  /** Runs now, or else threw last: the listeners for its error run after it has ended. */
  private @Nullable Scheduled current;

  private int nextId;
  private Phase phase = Phase.MAIN;
  private boolean phaseIsNew;
  private boolean resumed;
  private boolean failing;
  private boolean exhausted;

  /** Given up when memory runs out, so that there is room to end the trace. */
  @SuppressWarnings("UnusedVariable")
  private byte @Nullable [] reserve = new byte[RESERVE_BYTES];

  Recording(Host host, Limits limits, Predicate<String> watched) {
    sources = new Sources(host.program().cwd());
    entry = sources.nameOf(host.program().entry());
    stack = new CallStack(events, sources);
    clock = host.loop().clock();
    stopping = new Stopping(host, limits, stack, backlog, sources, events::add);
    probe = new Probe(host.realm(), watched, this);
    process = host.binding(ProcessBinding.class);
    host.onClose(probe::close);
  }

  @Override
  public void phase(Phase entered, long turn) {
    stack.clear();
    phase = entered;
    phaseIsNew = true;
    failing = false;
    current = null;
    Event.Alive alive = entered == Phase.PENDING ? backlog.keepsAlive() : null;
    events.add(new Event.PhaseBegan(entered, turn, clock.elapsed(), alive));
  }

  @Override
  public void waiting(Task task) {
    add(Change.WAIT, schedule(task));
  }

  @Override
  public void enqueued(Task task) {
    if (task.callback() instanceof Supervisor.Wake stop) {
      stop.run();
    }
    Scheduled waited = backlog.find(task);
    add(Change.ENQUEUE, waited == null ? schedule(task) : waited);
  }

  @Override
  public void cancelled(Task task) {
    add(Change.CANCEL, requireNonNull(backlog.remove(task)));
  }

  @Override
  public void opened(Handle handle) {
    backlog.add(handle);
  }

  @Override
  public void began(Task task) {
    boolean queued = task.queue() != Queue.MAIN && task.queue() != Queue.HOOK;
    Scheduled callback = queued ? requireNonNull(backlog.find(task)) : unqueued(task);
    stopping.beginning(callback);
    probe.hurry(false);
    backlog.remove(task);
    stack.clear();
    running.push(callback);
    current = callback;
    phaseIsNew = false;
    resumed = false;
    failing = false;
    add(Change.BEGIN, callback);
  }

  @Override
  public void threw(Task task, Throwable throwable) {
    if (throwable instanceof OutOfMemoryError) {
      ranOutOfMemory();
    }
    Thrown thrown = Thrown.of(throwable);
    if (thrown != null) {
      fail(false, thrown.value(), thrown.site());
    }
  }

  @Override
  public void rejected(Object error) {
    fail(current != null && current.is(Kind.HOOK), error, Site.ofError(error));
  }

  private void fail(boolean rejection, Object value, @Nullable Site site) {
    Place place = sources.place(site);
    Place at = place == null ? stack.lastPlace() : place;
    stack.clear();
    failing = true;
    events.add(new Event.Failed(rejection, Probe.summarize(value), at, current, clock.elapsed()));
  }

  @Override
  public void ended(Task task) {
    stack.clear();
    Scheduled callback = running.pop();
    add(Change.END, callback);
    current = failing ? callback : running.peek();
    stopping.ended(running.peek());
  }

  private void add(Change change, Scheduled callback) {
    stack.record();
    events.add(new Event.Changed(change, callback, clock.elapsed()));
  }

  private Scheduled unqueued(Task task) {
    Kind kind = task.queue() == Queue.MAIN ? Kind.MAIN : Kind.HOOK;
    Scheduled callback = new Scheduled(nextId++, task.queue(), kind, null, null);
    if (phaseIsNew && (phase == Phase.BEFORE_EXIT || phase == Phase.EXIT)) {
      callback.detail = phase == Phase.EXIT ? "exit" : "beforeExit";
    } else {
      callback.detail = "rejection";
    }
    return callback;
  }

  private Scheduled schedule(Task task) {
    // On a real clock, the recorder's own work must not make a timer due.
    Scheduled callback = clock.leaveOut(() -> describe(task));
    backlog.add(task, callback);
    return callback;
  }

  private Scheduled describe(Task task) {
    Purpose purpose = probe.purposeOf(task.callback());
    Kind kind = Kind.of(task, purpose);
    Origin origin = purpose.mark() instanceof Origin marked ? marked : originOf(kind);
    Scheduled callback = new Scheduled(nextId++, task.queue(), kind, current, origin);
    if (purpose.code() != null) {
      callback.function = sources.function(purpose.code());
      callback.code = purpose.code();
    }
    if (task instanceof Timer timer) {
      callback.delay = timer.delay().toMillis();
    } else if (task instanceof Operation<?> operation) {
      describe(operation.kind(), callback);
    } else if (task.callback() instanceof Labelled posted) {
      callback.detail = posted.label();
    }
    return callback;
  }

  /**
   * Only the operations on a file are steps of one call. A socket's go on for as long as it does.
   */
  private void describe(Operation.Kind operation, Scheduled callback) {
    String target = operation.path();
    if (target != null && !target.startsWith("/")) {
      callback.detail = operation.name() + ": " + target;
      return;
    }
    callback.detail = operation.name() + (target == null ? "" : " " + sources.shorten(target));
    callback.step = callback.origin == null ? 1 : ++callback.origin.operations;
  }

  /** A function that returns a promise has left the stack by the time its hop is queued. */
  private @Nullable Origin originOf(Kind kind) {
    Place returned = kind == Kind.ADOPT && stack.isEmpty() ? stack.lastPlace() : null;
    return returned == null ? markPromise() : new Origin(returned, "");
  }

  @Override
  public @Nullable Origin markPromise() {
    Origin origin = stack.origin();
    return origin == null && current != null ? current.origin : origin;
  }

  @Override
  public void entered(Probe.Code code, Object activation) {
    int resumesAt = 0;
    Scheduled callback = running.peek();
    if (callback != null && !resumed) {
      resumed = true;
      if (callback.code == null) {
        callback.function =
            code.topLevel() || callback.is(Kind.MAIN) ? null : sources.function(code);
      } else if (callback.is(Kind.AWAIT) && callback.origin != null) {
        resumesAt = callback.origin.place.line();
      }
    }
    stack.enter(code, activation, resumesAt);
  }

  @Override
  public void left(Object activation) {
    stack.leave(activation);
  }

  @Override
  public void reached(Probe.Statement statement, int times) {
    stack.reach(statement);
    if (stopping.count(times, nextId) > HURRY_AFTER_STATEMENTS) {
      stack.skip();
      probe.hurry(true);
    }
  }

  @Override
  public void finished(Probe.Statement statement) {
    stack.returnTo(statement.loopLine());
  }

  @Override
  public void calling(Probe.Call call) {
    stack.openCall(call);
  }

  @Override
  public void called(Probe.Call call) {
    stack.closeCall(call);
  }

  void wrote(boolean stderr, String text) {
    stack.record();
    events.add(new Event.Output(stderr, text, current, clock.elapsed()));
  }

  void ranOutOfMemory() {
    reserve = null;
    exhausted = true;
  }

  Trace finish(int code, boolean virtualTime) {
    stack.clear();
    Cause cause = exhausted ? Cause.MEMORY : Endings.causeOf(process.departure());
    events.add(Endings.describe(code, ending(cause), cause, backlog.size(), clock.elapsed()));
    return new Trace(entry, virtualTime, List.copyOf(sources.all()), List.copyOf(events));
  }

  /** The loop ends by an error with an exit of its own, and by itself with none. */
  private Ending ending(Cause cause) {
    if (stopping.metALimit()) {
      return Ending.LIMIT;
    } else if (cause != Cause.EXIT && cause != Cause.HOST) {
      return Ending.EXIT;
    } else if (failing) {
      return Ending.ERROR;
    }
    return phase == Phase.EXIT ? Ending.IDLE : Ending.EXIT;
  }
}
