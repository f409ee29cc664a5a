package dev.gyre.trace.record;

import dev.gyre.loop.Operation;
import dev.gyre.loop.Phase;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.steering.Labelled;
import dev.gyre.node.engine.realm.Glance;
import dev.gyre.node.engine.realm.Purpose;
import dev.gyre.trace.Trace.Place;
import dev.gyre.trace.summary.Words;
import org.jspecify.annotations.Nullable;

/** Works out what a new task is, and which line of the program's it is owed to. */
final class Describer {
  /**
   * Without following the program, so many of its first callbacks still get their lines. A server
   * is often opened a tick or a lookup after the call that asks for it.
   */
  static final int START_UP = 2_000;

  private final Glance glance;
  private final CallStack stack;
  private final Sources sources;
  private final @Nullable Pending pending;

  /** There is no {@code pending} if the program's code is not followed. */
  Describer(Glance glance, CallStack stack, Sources sources, @Nullable Pending pending) {
    this.glance = glance;
    this.stack = stack;
    this.sources = sources;
    this.pending = pending;
  }

  /** Returns the call that the program is in, or else the one that the running work is for. */
  @Nullable Origin origin(@Nullable Scheduled current) {
    Origin origin = stack.origin();
    return origin == null && current != null ? current.origin : origin;
  }

  /** As {@link #origin}, for what is rare and lasts, and so is worth a look at the true stack. */
  @Nullable Origin originOfLasting(@Nullable Scheduled current) {
    Glance.Spot spot = pending == null ? glance.here() : null;
    if (spot == null) {
      return origin(current);
    }
    return new Origin(new Place(sources.number(spot.code().script()), spot.line()), "");
  }

  Scheduled describe(
      Task task,
      @Nullable Purpose known,
      long number,
      long now,
      @Nullable Scheduled current,
      boolean isRepeat) {
    Purpose purpose = known == null ? glance.purposeOf(task.callback()) : known;
    Kind kind = Kind.of(task, purpose);
    Scheduled callback = new Scheduled(number, task.queue(), kind, now);
    callback.isRepeat = isRepeat;
    if (pending != null && purpose.mark() instanceof Pending.Mark mark) {
      pending.settle(mark);
      callback.origin = mark.origin;
    } else if (pending != null || isRepeat) {
      callback.origin = originOf(kind, current);
    } else if (kind == Kind.INTERVAL || (number < START_UP && task.queue() != Queue.PROMISE)) {
      callback.origin = originOfLasting(current);
    }
    if (current != null && current.origin == callback.origin) {
      callback.steps = current.steps;
    }
    if (purpose.code() != null) {
      callback.function = sources.function(purpose.code());
      callback.isDirect = true;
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
   * Describes the main script or a hook.
   *
   * @param begins the phase that it is the first callback of, if it is
   */
  static Scheduled unqueued(Queue queue, long number, long now, @Nullable Phase begins) {
    Scheduled callback =
        new Scheduled(number, queue, queue == Queue.MAIN ? Kind.MAIN : Kind.HOOK, now);
    callback.detail =
        begins == Phase.BEFORE_EXIT || begins == Phase.EXIT ? Words.of(begins) : "rejection";
    return callback;
  }

  /** A function that returns a promise has left the stack by the time its hop is queued. */
  private @Nullable Origin originOf(Kind kind, @Nullable Scheduled current) {
    Place returned = kind == Kind.ADOPT && stack.isEmpty() ? stack.lastPlace() : null;
    return returned == null ? origin(current) : new Origin(returned, "");
  }

  /**
   * Only the operations on a file are steps of one call. A socket's go on for as long as it does.
   */
  private void describe(Operation.Kind operation, Scheduled callback) {
    String target = operation.path();
    if (target != null && !target.startsWith("/")) {
      callback.detail = operation.name() + ": " + target;
      callback.steps = null;
      // What arrives is owed to whoever opened this end, and not to the sender that runs now.
      callback.origin = operation.name().equals("connect") ? callback.origin : null;
      return;
    }
    String path = target == null ? "" : target;
    callback.detail = operation.name() + (target == null ? "" : " " + sources.shorten(target));
    if (callback.steps == null || !callback.steps.goOnWith(path)) {
      callback.steps = new Steps(path);
    }
    callback.step = callback.steps.add(operation.name());
  }
}
