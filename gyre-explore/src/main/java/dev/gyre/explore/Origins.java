package dev.gyre.explore;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.world.Footprint;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Steering;
import dev.gyre.node.engine.realm.Steering.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows each callback of a run back to the user's call that set it off. What a built-in or a
 * package schedules by itself goes back to the same call as the callback that it was in.
 */
final class Origins implements Observer {
  /** Looking at the stack is slow, and a long run has most of its delays behind it by then. */
  private static final int MOST_TASKS = 50_000;

  /** One time that a call was made. */
  private static final class Use {
    final Call call;

    /** Those of the same call that began on the same file, in order; null before its first I/O. */
    @Nullable List<Use> alike;

    Use(Call call) {
      this.call = call;
    }
  }

  private record Likeness(Call call, @Nullable String path) {}

  private final IdentityHashMap<Task, Use> uses = new IdentityHashMap<>();
  private final Map<Likeness, List<Use>> alike = new HashMap<>();
  private final Steering steering;
  private final Places places;
  private @Nullable Use inherited;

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
    if (uses.size() < MOST_TASKS && !uses.containsKey(task)) {
      Call now = callUnderWay();
      Use origin = now == null ? inherited : new Use(now);
      if (origin != null) {
        uses.put(task, origin);
        count(origin, task);
      }
    }
  }

  private void count(Use use, Task task) {
    if (use.alike == null && task instanceof Operation<?> operation && !isArrival(operation)) {
      Likeness likeness = new Likeness(use.call, operation.kind().path());
      use.alike = alike.computeIfAbsent(likeness, first -> new ArrayList<>());
      use.alike.add(use);
    }
  }

  private static boolean isArrival(Operation<?> operation) {
    return operation.kind().footprint().access() == Footprint.Access.ARRIVAL;
  }

  @Override
  public void began(Task task) {
    inherited = uses.get(task);
  }

  @Nullable Call callUnderWay() {
    return steering.stack().stream()
        .filter(call -> places.isTheUsers(call.site()))
        .findFirst()
        .orElse(null);
  }

  @Nullable Site siteOf(Task task) {
    Use use = uses.get(task);
    return use == null ? null : use.call.site();
  }

  /**
   * Returns a phrase such as "the read step of readFile at line 5 (a.txt)". Ask once the run has
   * ended, when it is known which calls need a number to tell them apart.
   */
  String describe(Task task) {
    Use use = uses.get(task);
    if (task instanceof Operation<?> operation) {
      return describe(operation, use);
    } else if (task.queue() == Queue.MAIN) {
      return "the main script";
    }
    String from = use == null ? "" : " from " + places.name(use.call.site());
    if (task instanceof Timer timer) {
      String kind = timer.repeats() ? "interval" : "timer";
      // Node takes a delay of 0 as 1, so which of the two the program asked for is not known.
      long millis = timer.delay().toMillis();
      return "the " + (millis > 1 ? millis + " ms " : "") + kind + from;
    }
    return switch (task.queue()) {
      case CHECK -> "the immediate" + from;
      case CLOSE -> "the close callback" + from;
      case IO -> "an I/O callback" + from;
      default -> "a callback" + from;
    };
  }

  private String describe(Operation<?> operation, @Nullable Use use) {
    String step = operation.kind().name();
    String path = operation.kind().path();
    String file = path == null ? "" : " (" + places.shorten(path) + ")";
    if (operation.kind().footprint().isMessage()) {
      return "the "
          + step
          + " event from "
          + path
          + (use == null ? "" : " after " + name(use.call));
    } else if (isArrival(operation)) {
      return "the socket's " + step + " event" + (use == null ? "" : " after " + name(use.call));
    } else if (use == null) {
      return "a built-in's " + step + file;
    }
    boolean isWhole = use.call.callee().toLowerCase(Locale.ROOT).equals(step);
    return (isWhole ? "" : "the " + step + " step of ") + numbered(use) + file;
  }

  private String numbered(Use use) {
    if (use.alike == null || use.alike.size() == 1) {
      return name(use.call);
    }
    int number = use.alike.indexOf(use) + 1;
    int last = number % 100 / 10 == 1 ? 0 : number % 10;
    String suffix = last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th";
    return "the " + number + suffix + " " + name(use.call).replaceFirst("^the ", "");
  }

  String name(Call call) {
    return (call.callee().isEmpty() ? "the call" : call.callee())
        + " at "
        + places.name(call.site());
  }
}
