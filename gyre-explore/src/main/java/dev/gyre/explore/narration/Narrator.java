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
  private int heard;

  /** For each sentence, how many of the world's delays came before the first that it tells of. */
  final List<Integer> beginnings = new ArrayList<>();

  Narrator(Origins origins, Places places, Agenda agenda) {
    this.origins = origins;
    this.places = places;
    this.agenda = agenda;
  }

  List<Remark> remarks() {
    return sentences.stream().map(Supplier::get).toList();
  }

  void hear(Delay delay) {
    int told = sentences.size();
    tellOf(delay);
    if (sentences.size() > told) {
      beginnings.add(heard);
    }
    heard++;
  }

  private void tellOf(Delay delay) {
    if (delay instanceof Delay.Hold hold) {
      slownessOf(hold.operation());
    } else if (delay instanceof Delay.Slow wait) {
      Slowness slowness = slownessOf(wait.operation());
      slowness.lapse = lapse(wait.millis());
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
    Lapse lapse = lapse(millis);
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

  private Lapse lapse(long millis) {
    Lapse lapse = new Lapse(millis, origins, agenda);
    lapses.add(lapse);
    return lapse;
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
      slowness = new Slowness(operation, origins, agenda);
      slow.put(operation, slowness);
      Slowness told = slowness;
      sentences.add(
          () -> sentence(told.clause(), origins.siteOf(operation), origins.siteOf(told.rival())));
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
    underWay.forEach(slowness -> slowness.see(task, slow.containsKey(task)));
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
}
