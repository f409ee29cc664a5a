package dev.gyre.explore.narration;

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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows each callback of a run back to the user's call that set it off. What a built-in or a
 * package schedules by itself goes back to the same call as the callback that it was in.
 */
final class Origins implements Observer {
  /** Looking at the stack is slow, and a long run has most of its delays behind it by then. */
  private static final int MOST_TASKS = 50_000;

  /** One time that a call was made. */
  static final class Use {
    final Call call;

    /** Whether it is a call of a built-in. How often one of a package was made is not known. */
    final boolean isDirect;

    private @Nullable Turn turn;

    Use(Call call, boolean isDirect) {
      this.call = call;
      this.isDirect = isDirect;
    }
  }

  /** What a sentence could not tell apart without a number. */
  private record Likeness(Call call, String step, @Nullable String path) {}

  private record Turn(Likeness among, int number) {}

  private final IdentityHashMap<Task, Use> uses = new IdentityHashMap<>();
  private final IdentityHashMap<Task, Turn> steps = new IdentityHashMap<>();
  private final Map<Likeness, Integer> counts = new HashMap<>();
  private final List<Task> mainScripts = new ArrayList<>();
  private final Steering steering;
  private final Places places;
  private @Nullable Use inherited;

  /** Where the latest callback came from, the loop's own hooks aside. */
  @Nullable Site latestSite;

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
      Use now = useUnderWay();
      Use origin = now == null ? inherited : now;
      if (origin != null) {
        uses.put(task, origin);
        if (task instanceof Operation<?> operation && !isArrival(operation)) {
          count(origin, operation);
        }
      }
    }
  }

  private void count(Use use, Operation<?> operation) {
    Operation.Kind kind = operation.kind();
    if (!use.isDirect) {
      steps.put(operation, next(new Likeness(use.call, kind.name(), kind.path())));
    } else if (use.turn == null) {
      use.turn = next(new Likeness(use.call, "", kind.path()));
    }
  }

  private Turn next(Likeness among) {
    return new Turn(among, counts.merge(among, 1, Integer::sum));
  }

  static boolean isArrival(Operation<?> operation) {
    return operation.kind().footprint().access() == Footprint.Access.ARRIVAL;
  }

  @Override
  public void began(Task task) {
    inherited = uses.get(task);
    if (task.queue() == Queue.MAIN) {
      mainScripts.add(task);
    } else if (task.queue() != Queue.HOOK) {
      latestSite = siteOf(task);
    }
  }

  @Nullable Use useUnderWay() {
    List<Call> stack = steering.stack();
    for (int depth = 0; depth < stack.size(); depth++) {
      if (places.isTheUsers(stack.get(depth).site().file())) {
        return new Use(stack.get(depth), depth == 0);
      }
    }
    return null;
  }

  @Nullable Call callOf(@Nullable Task task) {
    Use use = uses.get(task);
    return use == null ? null : use.call;
  }

  boolean isDirect(Task task) {
    Use use = uses.get(task);
    return use != null && use.isDirect;
  }

  boolean haveOneCall(Task task, Task other) {
    return Objects.equals(uses.get(task), uses.get(other));
  }

  @Nullable Site siteOf(@Nullable Task task) {
    Call call = callOf(task);
    return call == null ? null : call.site();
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
      return mainScripts.indexOf(task) > 0 ? "the script of a worker or child" : "the main script";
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
    String cause = use == null ? "" : " that follows " + name(use.call);
    if (operation.kind().footprint().isMessage()) {
      return "the " + step + " event from " + path + cause;
    } else if (isArrival(operation)) {
      return "the socket's " + step + " event" + cause;
    } else if (use == null) {
      return "a built-in's " + step + file;
    }
    String number = ordinal(use.turn);
    String call =
        number.isEmpty()
            ? name(use.call)
            : "the " + number + name(use.call).replaceFirst("^the ", "");
    boolean isWhole = use.isDirect && use.call.callee().toLowerCase(Locale.ROOT).equals(step);
    return (isWhole ? "" : "the " + ordinal(steps.get(operation)) + step + " step of ")
        + call
        + file;
  }

  /** Returns such as "2nd ", or nothing for the only one of its kind. */
  private String ordinal(@Nullable Turn turn) {
    if (turn == null || counts.getOrDefault(turn.among(), 1) == 1) {
      return "";
    }
    int last = turn.number() % 100 / 10 == 1 ? 0 : turn.number() % 10;
    return turn.number() + (last == 1 ? "st " : last == 2 ? "nd " : last == 3 ? "rd " : "th ");
  }

  String name(Call call) {
    return (call.callee().isEmpty() ? "the call" : call.callee())
        + " at "
        + places.name(call.site());
  }
}
