package dev.gyre.explore;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.engine.Site;
import dev.gyre.node.engine.Steering;
import dev.gyre.node.engine.Steering.Call;
import java.util.IdentityHashMap;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Follows each callback of a run back to the user's call that set it off. What a built-in or a
 * package schedules by itself goes back to the same call as the callback that it was in.
 */
final class Origins implements Observer {
  /** Looking at the stack is slow, and a long run has most of its delays behind it by then. */
  private static final int MOST_TASKS = 50_000;

  private final IdentityHashMap<Task, Call> calls = new IdentityHashMap<>();
  private final Steering steering;
  private final Places places;
  private @Nullable Call inherited;

  Origins(Steering steering, Places places) {
    this.steering = steering;
    this.places = places;
  }

  @Override
  public void waiting(Task task) {
    enqueued(task);
  }

  @Override
  public void enqueued(Task task) {
    if (calls.size() < MOST_TASKS && !calls.containsKey(task)) {
      Call now = callUnderWay();
      Call origin = now == null ? inherited : now;
      if (origin != null) {
        calls.put(task, origin);
      }
    }
  }

  @Override
  public void began(Task task) {
    inherited = calls.get(task);
  }

  @Nullable Call callUnderWay() {
    return steering.stack().stream()
        .filter(call -> places.isTheUsers(call.site()))
        .findFirst()
        .orElse(null);
  }

  @Nullable Site siteOf(Task task) {
    Call call = calls.get(task);
    return call == null ? null : call.site();
  }

  /** Returns a phrase such as "the read step of readFile at line 5 (a.txt)". */
  String describe(Task task) {
    Call call = calls.get(task);
    if (task instanceof Operation<?> operation) {
      return describe(operation.kind(), call);
    } else if (task.queue() == Queue.MAIN) {
      return "the main script";
    }
    String from = call == null ? "" : " from " + places.name(call.site());
    if (task instanceof Timer timer) {
      String kind = timer.repeats() ? "interval" : "timer";
      // Node takes a delay of 0 as 1, so which of the two the program asked for is not known.
      long millis = timer.delay().toMillis();
      return "the " + (millis > 1 ? millis + " ms " : "") + kind + from;
    }
    return (task.queue() == Queue.CHECK ? "the immediate" : "a callback") + from;
  }

  private String describe(Operation.Kind kind, @Nullable Call call) {
    String path = kind.path();
    String file = path == null ? "" : " (" + places.shorten(path) + ")";
    if (kind.footprint().access() == Footprint.Access.ARRIVAL) {
      return "the socket's "
          + kind.name()
          + " event"
          + (call == null ? "" : " after " + name(call));
    } else if (call == null) {
      return "a built-in's " + kind.name() + file;
    }
    return call.callee().toLowerCase(Locale.ROOT).equals(kind.name())
        ? name(call) + file
        : "the " + kind.name() + " step of " + name(call) + file;
  }

  String name(Call call) {
    return (call.callee().isEmpty() ? "the call" : call.callee())
        + " at "
        + places.name(call.site());
  }
}
