package dev.gyre.explore.narration;

import dev.gyre.explore.Remark;
import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.steering.Delay;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Steering.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts the delays of a replay into sentences. All that befalls one operation makes one. A sentence
 * says only what was seen to happen, so most are finished once the run has ended.
 */
final class Narrator implements Observer {
  /** These look at the clock before they do anything else. */
  private static final Set<String> CLOCK_CALLS =
      Set.of("setTimeout", "setInterval", "refresh", "now", "Date", "hrtime", "bigint", "uptime");

  private final Origins origins;
  private final Places places;
  private final Agenda agenda;
  private final List<Supplier<Remark>> sentences = new ArrayList<>();
  private final IdentityHashMap<Task, Slowness> slow = new IdentityHashMap<>();
  private final List<Slowness> underWay = new ArrayList<>();
  private final List<Lapse> lapses = new ArrayList<>();

  /** The callback that runs now or ran last, ticks and promise jobs aside. */
  private @Nullable Task latest;

  private boolean isInLatest;

  Narrator(Origins origins, Places places, Agenda agenda) {
    this.origins = origins;
    this.places = places;
    this.agenda = agenda;
  }

  List<Remark> remarks() {
    return sentences.stream().map(Supplier::get).toList();
  }

  void hear(Delay delay) {
    if (delay instanceof Delay.Hold hold) {
      slownessOf(hold.operation());
    } else if (delay instanceof Delay.Slow wait) {
      Slowness slowness = slownessOf(wait.operation());
      slowness.lapse = new Lapse(wait.millis());
      // Under a version 1 token this may be heard only after the callback has begun.
      slowness.millis += slowness.finished ? wait.millis() : 0;
    } else if (delay instanceof Delay.EarlyEffect early) {
      tellOfEffect(early);
    } else if (delay instanceof Delay.Stall stall) {
      tellOfStall(stall.millis());
    } else if (delay instanceof Delay.QuickMain) {
      tellOfQuickMain();
    } else if (!(delay instanceof Delay.Release)) {
      sentences.add(() -> sentence(delay.describe(), null, null));
    }
  }

  private void tellOfQuickMain() {
    Task main = Objects.requireNonNull(latest);
    Timer first =
        agenda.due.entrySet().stream()
            .min(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(null);
    boolean isQuick = agenda.now() == 0;
    String how =
        isQuick
            ? " ends in under 1 ms, so no timer is due when the loop starts"
            : " ends 1 ms sooner";
    sentences.add(() -> sentence(origins.describe(main) + how, origins.siteOf(first), null));
  }

  private void tellOfEffect(Delay.EarlyEffect early) {
    Operation<?> overtaken = early.overtaken();
    Origins.Use use = overtaken == null ? origins.useUnderWay() : null;
    String blocking = use == null ? "a blocking call" : origins.name(use.call);
    sentences.add(
        () -> {
          String other = overtaken == null ? blocking : origins.describe(overtaken);
          return sentence(
              origins.describe(early.operation()) + " reaches the disk before " + other + " does",
              origins.siteOf(early.operation()),
              use == null ? origins.siteOf(overtaken) : use.call.site());
        });
  }

  private void tellOfStall(long millis) {
    long began = agenda.now() - millis;
    Origins.Use use = origins.useUnderWay();
    Timer waking = use == null && !isInLatest ? timerDueAt(began) : null;
    Task near = waking == null ? latest : waking;
    String how = waking != null ? " just as " : isInLatest ? " in " : " after ";
    if (use == null && isInLatest && agenda.runningSince == began) {
      agenda.runningSince += millis;
    }
    Lapse lapse = new Lapse(millis);
    sentences.add(
        () -> {
          String when =
              use != null
                  ? during(use)
                  : near == null
                      ? ""
                      : how + origins.describe(near) + (waking == null ? "" : " comes due");
          Site site = use == null ? origins.siteOf(near) : use.call.site();
          Site rival = origins.siteOf(lapse.madeDue);
          // The main script has no line to show, so the timer that became due lends its own.
          return sentence(
              "the process stalls for " + millis + " ms" + when + lapse.consequence(),
              site == null ? rival : site,
              rival);
        });
  }

  private String during(Origins.Use use) {
    Call call = use.call;
    return use.isDirect && CLOCK_CALLS.contains(call.callee())
        ? " just before " + places.name(call.site()) + " calls " + call.callee()
        : " during " + origins.name(call);
  }

  /** A timer of 1 ms is due when the main script ends, which says more. */
  private @Nullable Timer timerDueAt(long millis) {
    return agenda.due.entrySet().stream()
        .filter(each -> each.getValue() == millis && each.getKey().delay().toMillis() > 1)
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
  }

  /** A clause that starts with the name of a function keeps its case. */
  private Remark sentence(String clause, @Nullable Site site, @Nullable Site rival) {
    boolean isProse = clause.startsWith("the ") || clause.startsWith("a ");
    String text = isProse ? Character.toUpperCase(clause.charAt(0)) + clause.substring(1) : clause;
    return new Remark(
        text + ".",
        places.shorten(site),
        Objects.equals(site, rival) ? null : places.shorten(rival));
  }

  private Slowness slownessOf(Operation<?> operation) {
    Slowness slowness = slow.get(operation);
    if (slowness == null) {
      slowness = new Slowness(operation, agenda.starts.get(operation));
      slow.put(operation, slowness);
      sentences.add(slowness);
      underWay.add(slowness);
    }
    return slowness;
  }

  /** It must hear of a task before the agenda does. */
  @Override
  public void began(Task task) {
    Queue queue = task.queue();
    if (queue == Queue.NEXT_TICK || queue == Queue.PROMISE || queue == Queue.HOOK) {
      return;
    }
    latest = task;
    isInLatest = true;
    underWay.removeIf(slowness -> slowness.finished);
    underWay.forEach(slowness -> slowness.see(task));
    if (task instanceof Timer timer) {
      lapses.removeIf(lapse -> !lapse.see(timer));
    }
  }

  @Override
  public void ended(Task task) {
    isInLatest &= !task.equals(latest);
  }

  @Override
  public void cancelled(Task task) {
    if (task instanceof Timer timer) {
      lapses.forEach(lapse -> lapse.candidates.remove(timer));
    }
  }

  /** Time that has just passed. It is as long as it must be to make some timer due. */
  private final class Lapse {
    final Map<Timer, Long> candidates = new HashMap<>();

    /** The last to come due in it, of those that went on to run. */
    @Nullable Timer madeDue;

    private long dueAt;

    Lapse(long millis) {
      long now = agenda.now();
      candidates.putAll(agenda.due);
      candidates.values().removeIf(due -> due <= now - millis || due > now);
      lapses.add(this);
    }

    /** Returns whether any candidate is left. */
    boolean see(Timer timer) {
      Long due = candidates.remove(timer);
      if (due != null && due > dueAt) {
        madeDue = timer;
        dueAt = due;
      }
      return !candidates.isEmpty();
    }

    String consequence() {
      return madeDue == null ? "" : ", by which time " + origins.describe(madeDue) + " is due";
    }
  }

  private final class Slowness implements Supplier<Remark> {
    final Operation<?> operation;
    final Agenda.@Nullable Start start;
    @Nullable Task overtaker;
    @Nullable Lapse lapse;
    long millis;
    boolean finished;

    Slowness(Operation<?> operation, Agenda.@Nullable Start start) {
      this.operation = operation;
      this.start = start;
      finished = start == null;
    }

    /** The overtaker is the last callback to go first, and from another call if there is one. */
    void see(Task task) {
      Agenda.Start own = Objects.requireNonNull(start);
      Agenda.Start other = agenda.starts.get(task);
      boolean wasAhead = other != null && other.number() < own.number() && !slow.containsKey(task);
      if (task.equals(operation)) {
        finished = true;
        millis = agenda.now() - own.millis();
      } else if (!wasAhead && (isRival(task) || !isRival(overtaker))) {
        overtaker = task;
        millis = agenda.now() - own.millis();
      }
    }

    private boolean isRival(@Nullable Task task) {
      Call call = origins.callOf(task);
      return call != null && !call.equals(origins.callOf(operation));
    }

    @Override
    public Remark get() {
      Task rival = overtaker != null || lapse == null ? overtaker : lapse.madeDue;
      String clause = origins.describe(operation) + how();
      return sentence(
          clause + (lapse == null ? "" : lapse.consequence()),
          origins.siteOf(operation),
          origins.siteOf(rival));
    }

    private String how() {
      boolean isArrival = Origins.isArrival(operation);
      String ends = isArrival ? "comes" : "finishes";
      String takes = isArrival ? " is " + millis + " ms late" : " takes " + millis + " ms";
      if (!finished && operation.kind().footprint().isMessage()) {
        // A worker's exit brings with it all that the worker had sent.
        return " is held up until the end";
      } else if (!finished) {
        return (millis > 0 ? takes + " or more: " : " is slow: ")
            + (overtaker == null ? "" : origins.describe(overtaker) + " goes first, and ")
            + "the run ends before it "
            + ends;
      } else if (overtaker == null) {
        return millis > 0 ? takes : " misses a turn of the loop";
      }
      String after = ends + " only after " + origins.describe(overtaker);
      return millis > 0 ? takes + ", and " + after : " is slow: it " + after;
    }
  }
}
