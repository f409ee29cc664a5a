package dev.gyre.explore;

import dev.gyre.loop.Observer;
import dev.gyre.loop.Operation;
import dev.gyre.loop.Queue;
import dev.gyre.loop.Task;
import dev.gyre.loop.Timer;
import dev.gyre.loop.steering.Delay;
import dev.gyre.loop.world.Clock;
import dev.gyre.node.engine.realm.Site;
import dev.gyre.node.engine.realm.Steering.Call;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts the delays of a replay into sentences. All that befalls one operation makes one. */
final class Narrator implements Observer {
  private final Origins origins;
  private final Places places;
  private final Clock clock;
  private final List<Supplier<Remark>> sentences = new ArrayList<>();
  private final IdentityHashMap<Task, Slowness> slow = new IdentityHashMap<>();

  /** The callback that runs now or ran last, ticks and promise jobs aside. */
  private @Nullable Task latest;

  /** Waits to hear which timer the latest delay made due. */
  private @Nullable Lapse lapse;

  Narrator(Origins origins, Places places, Clock clock) {
    this.clock = clock;
    this.origins = origins;
    this.places = places;
  }

  List<Remark> remarks() {
    return sentences.stream().map(Supplier::get).toList();
  }

  void hear(Delay delay) {
    if (delay instanceof Delay.Hold hold) {
      slownessOf(hold.operation());
    } else if (delay instanceof Delay.Slow wait) {
      Slowness slowness = slownessOf(wait.operation());
      slowness.millis += wait.millis();
      // With no timer armed, this is heard only after the callback has begun.
      slowness.finished = true;
      slowness.lapse = beginLapse();
    } else if (delay instanceof Delay.EarlyEffect early) {
      tellOfEffect(early);
    } else if (delay instanceof Delay.Stall stall) {
      tellOfStall(stall.millis());
    } else if (delay instanceof Delay.Pace pace) {
      say(pace.words(), null);
    } else if (delay instanceof Delay.Pause pause) {
      say(pause.describe(), null);
    } else if (delay instanceof Delay.QuickMain) {
      say("the main script ends in under 1 ms, so no timer is due when the loop starts", null);
    }
  }

  private void tellOfEffect(Delay.EarlyEffect early) {
    Operation<?> overtaken = early.overtaken();
    Call call = origins.callUnderWay();
    String blocking = call == null ? "a blocking call" : origins.name(call);
    sentences.add(
        () -> {
          String other = overtaken == null ? blocking : origins.describe(overtaken);
          return sentence(
              origins.describe(early.operation()) + " reaches the disk before " + other + " does",
              origins.siteOf(early.operation()));
        });
  }

  private void tellOfStall(long millis) {
    String stalls = "the process stalls for " + millis + " ms";
    Call call = origins.callUnderWay();
    Task previous = latest;
    if (call != null) {
      String act = call.callee().isEmpty() ? " makes a call" : " calls " + call.callee();
      say(stalls + " just before " + places.name(call.site()) + act, call.site());
    } else if (previous != null) {
      Lapse stall = beginLapse();
      sentences.add(() -> stallAfter(previous, stalls, stall));
    } else {
      say(stalls, null);
    }
  }

  /** The main script has no line to show, so the timer that became due lends its own. */
  private Remark stallAfter(Task previous, String stalls, Lapse stall) {
    Site site = origins.siteOf(previous);
    return sentence(
        stalls + " after " + origins.describe(previous) + stall.consequence,
        site == null ? stall.timerSite : site);
  }

  private Lapse beginLapse() {
    lapse = new Lapse(clock.elapsed());
    return lapse;
  }

  private void say(String clause, @Nullable Site site) {
    sentences.add(() -> sentence(clause, site));
  }

  /** A clause that starts with the name of a function keeps its case. */
  private Remark sentence(String clause, @Nullable Site site) {
    boolean isProse = clause.startsWith("the ") || clause.startsWith("a ");
    String text = isProse ? Character.toUpperCase(clause.charAt(0)) + clause.substring(1) : clause;
    return new Remark(text + ".", places.shorten(site));
  }

  private Slowness slownessOf(Operation<?> operation) {
    Slowness slowness = slow.get(operation);
    if (slowness == null) {
      slowness = new Slowness(operation, latest);
      slow.put(operation, slowness);
      sentences.add(slowness);
    }
    return slowness;
  }

  @Override
  public void began(Task task) {
    Slowness slowness = slow.get(task);
    if (slowness != null) {
      slowness.finished = true;
      slowness.overtaker = latest == null || latest.equals(slowness.before) ? null : latest;
    }
    if (task instanceof Timer && lapse != null) {
      if (lapse.endedAt == clock.elapsed()) {
        lapse.consequence = ", by which time " + origins.describe(task) + " is due";
        lapse.timerSite = origins.siteOf(task);
      }
      lapse = null;
    }
    Queue queue = task.queue();
    if (queue != Queue.NEXT_TICK && queue != Queue.PROMISE && queue != Queue.HOOK) {
      latest = task;
    }
  }

  /** Time that passed, and the words for the timer that ran straight after it, if one did. */
  private static final class Lapse {
    final long endedAt;
    String consequence = "";
    @Nullable Site timerSite;

    Lapse(long endedAt) {
      this.endedAt = endedAt;
    }
  }

  private final class Slowness implements Supplier<Remark> {
    final Operation<?> operation;
    final @Nullable Task before;
    @Nullable Task overtaker;
    @Nullable Lapse lapse;
    long millis;
    boolean finished;

    Slowness(Operation<?> operation, @Nullable Task before) {
      this.operation = operation;
      this.before = before;
    }

    @Override
    public Remark get() {
      String clause = origins.describe(operation);
      if (!finished) {
        // A worker's exit brings with it all that the worker had sent.
        clause +=
            operation.kind().footprint().isMessage()
                ? " is held up until the end"
                : " is slow: the program ends before it finishes";
      } else if (overtaker != null) {
        clause += " is slow: it finishes only after " + origins.describe(overtaker);
        clause += millis > 0 ? ", and " + millis + " ms more" : "";
      } else {
        clause += millis > 0 ? " takes " + millis + " ms" : " takes an extra turn of the loop";
      }
      return sentence(clause + (lapse == null ? "" : lapse.consequence), origins.siteOf(operation));
    }
  }
}
