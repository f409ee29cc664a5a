package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.steering.Witness;
import dev.gyre.loop.world.Deadline;
import dev.gyre.loop.world.Work;
import dev.gyre.loop.world.World;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The pending and poll phases. */
final class Io implements World.Events {
  /** How often libuv runs deferred callbacks straight after a poll before it moves on. */
  private static final int PENDING_ROUNDS_AFTER_POLL = 8;

  private final ArrayDeque<Task> pending = new ArrayDeque<>();
  private final ArrayDeque<Task> ready = new ArrayDeque<>();
  private final Inbox inbox = new Inbox();
  private final World world;
  private final @Nullable Witness witness;
  private final Dispatcher dispatcher;
  private final Microtasks microtasks;
  private final Meter meter;
  private final Consumer<Runnable> runPosted;
  private final Set<Operation<?>> underWay = new LinkedHashSet<>();
  long eventsPolled;
  private int operations;
  private int extraRounds;

  Io(World world, Dispatcher dispatcher, Microtasks microtasks) {
    this.world = world;
    this.witness = world instanceof Witness curious ? curious : null;
    this.meter = new Meter(world.clock());
    this.dispatcher = dispatcher;
    this.microtasks = microtasks;
    this.runPosted = microtasks::runAndDrain;
  }

  void runPending() {
    dispatcher.enter(Phase.PENDING);
    runBatch(pending);
  }

  /** Runs what was ready when the wait ended. Work that these callbacks start takes a new turn. */
  void poll(boolean mayWait, @Nullable Deadline nextTimer) {
    dispatcher.enter(Phase.POLL);
    boolean waits = mayWait && inbox.sleepIfEmpty();
    meter.begin(waits);
    world.poll(waits, nextTimer, this);
    if (waits) {
      meter.begin(false);
    }
    if (dispatcher.isObserved()) {
      inbox.take(inbox.count(), this::ready);
      eventsPolled += ready.size();
      runBatch(ready);
    } else {
      int posted = inbox.count();
      eventsPolled += ready.size() + posted;
      runBatch(ready);
      inbox.take(posted, runPosted);
    }
    for (int round = 0; round < PENDING_ROUNDS_AFTER_POLL + extraRounds && hasPending(); round++) {
      runBatch(pending);
    }
    extraRounds = 0;
  }

  private void runBatch(ArrayDeque<Task> queue) {
    for (int left = queue.size(); left > 0; left--) {
      microtasks.runAndDrain(queue.remove());
    }
  }

  @Override
  public void finished(Work work) {
    operations -= weightOf((Operation<?>) work);
    underWay.remove(work);
    enqueue(ready, (Operation<?>) work);
  }

  @Override
  public void ready(Runnable callback) {
    enqueue(ready, new Job(Queue.IO, callback));
  }

  void defer(Runnable callback) {
    enqueue(pending, new Job(Queue.IO, requireNonNull(callback, "callback")));
  }

  void deferWithinPoll(Runnable callback) {
    defer(callback);
    extraRounds++;
  }

  private void enqueue(ArrayDeque<Task> queue, Task task) {
    queue.add(task);
    dispatcher.enqueued(task);
  }

  void submit(Operation<?> operation) {
    operations += weightOf(operation);
    underWay.add(operation);
    dispatcher.waiting(operation);
    world.submit(operation);
  }

  private static int weightOf(Operation<?> operation) {
    return operation.kind().footprint().isMessage() ? 0 : 1;
  }

  void post(Runnable callback) {
    if (witness != null) {
      witness.posting(dispatcher.isOnLoopThread());
    }
    if (inbox.add(requireNonNull(callback, "callback"))) {
      world.wakeUp();
    }
  }

  Load load(int immediates, int timers) {
    return meter.read(microtasks, immediates, timers, operations);
  }

  List<Operation.Kind> kindsUnderWay() {
    return underWay.stream().map(Operation::kind).toList();
  }

  boolean hasOperations() {
    return operations > 0;
  }

  boolean hasPending() {
    return !pending.isEmpty();
  }

  boolean hasPosts() {
    return !inbox.isEmpty();
  }

  boolean closeInboxIfEmpty() {
    return inbox.closeIfEmpty();
  }

  void closeInbox() {
    inbox.close();
  }
}
