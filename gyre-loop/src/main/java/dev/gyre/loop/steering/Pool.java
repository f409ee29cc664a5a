package dev.gyre.loop.steering;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The operations under way in a scheduled world. By default each takes effect and is delivered at
 * the next poll, in order. Holding one, releasing one and letting one take effect early are enough
 * to reach every other order.
 */
final class Pool {
  /** As in Node, an operation cannot begin while four earlier ones are unfinished. */
  private static final int THREADS = 4;

  /** A program that polls until an operation finishes must see it finish. */
  private static final int LONGEST_HOLD_IN_POLLS = 1_000;

  /** How long a poll would wait if it delivered nothing. */
  enum Wait {
    NONE(Choice.RELEASE),
    FOR_A_TIMER(Choice.IDLE_RELEASE),
    /** For a timer that is beyond the bound on I/O. A replay cannot tell. */
    OUT_OF_REACH(Choice.OVERTAKE),

    /** For a timer that the search does not let an arrival outlast. A replay cannot tell. */
    TOO_LONG(Choice.OVERTAKE),
    FOR_EVER(Choice.OVERTAKE);

    /** What a release is, if every operation is held. */
    private final Choice release;

    Wait(Choice release) {
      this.release = release;
    }
  }

  private static final class Entry {
    final Operation<?> operation;
    final long name;
    final long submittedAt;
    final @Nullable String loop;
    boolean begun;
    boolean held;
    long heldAtPoll;

    Entry(Operation<?> operation, long name, long submittedAt, @Nullable String loop) {
      this.loop = loop;
      this.operation = operation;
      this.name = name;
      this.submittedAt = submittedAt;
    }

    Footprint footprint() {
      return operation.kind().footprint();
    }
  }

  private final Set<Entry> underWay = new LinkedHashSet<>();
  private final Choices choices;
  private final Names names;
  private final Consumer<Delay> listener;
  private int arrivals;
  private long polls;

  final Effects effects = new Effects();
  final Contention contention = new Contention();
  boolean cutAHoldShort;

  /** The loop that has the turn, once there are several. */
  @Nullable String loop;

  /** The most operations that have needed a thread at one time. */
  int mostAtOnce;

  /** Set by a post to the loop, which work may make. */
  boolean posted;

  /** The operation whose post the last poll delivered without it. */
  @Nullable Operation<?> heldAfterPost;

  private @Nullable Choice pace;

  Pool(Choices choices, Names names, Consumer<Delay> listener) {
    this.choices = choices;
    this.names = names;
    this.listener = listener;
  }

  void submit(Operation<?> operation, long nanos) {
    Entry entry = new Entry(operation, names.of(operation), nanos, loop);
    underWay.add(entry);
    arrivals += needsThread(entry) ? 0 : 1;
    contention.overThreads |= underWay.size() - arrivals > THREADS;
    if (needsThread(entry) && choices.isOn) {
      pace = mostAtOnce == 0 ? choosePace() : pace;
      mostAtOnce = Math.max(mostAtOnce, underWay.size() - arrivals);
      if (pace == Choice.ALL_AT_ONCE) {
        takeEffect(entry);
      }
    }
  }

  private @Nullable Choice choosePace() {
    for (Choice unusual : Choice.PACES) {
      if (choices.departs(unusual, 0)) {
        listener.accept(
            new Delay.Pace(
                switch (unusual) {
                  case ALL_AT_ONCE -> "the pool does each piece of work the moment that it gets it";
                  case ONE_AT_A_TIME ->
                      "the pool does each piece of work only after the last one's callback";
                  default -> "the pool's threads do their work in reverse order";
                }));
        return unusual;
      }
    }
    return null;
  }

  /** Returns what one poll delivers, having performed it. */
  List<Operation<?>> poll(Wait wait) {
    polls++;
    heldAfterPost = null;
    List<Operation<?>> delivered = new ArrayList<>();
    for (Entry next = pick(wait, names.latest()); next != null; next = pick(Wait.NONE, next.name)) {
      posted = false;
      if (pace == Choice.BACKWARDS) {
        takeLaterEffects(next);
      }
      takeEffect(next);
      if (posted && choices.departs(Choice.HOLD_AFTER_POST, next.name, next.operation)) {
        hold(next);
        heldAfterPost = next.operation;
        break;
      }
      underWay.remove(next);
      arrivals -= needsThread(next) ? 0 : 1;
      delivered.add(next.operation);
      if (pace == Choice.ONE_AT_A_TIME) {
        break;
      }
    }
    return delivered;
  }

  private void takeLaterEffects(Entry entry) {
    List<Entry> able = able();
    for (int i = able.size() - 1; !able.get(i).equals(entry); i--) {
      takeEffect(able.get(i));
    }
  }

  /**
   * Returns the next operation to deliver, if any.
   *
   * @param place names what came just before, so that a release outlives changes elsewhere
   */
  private @Nullable Entry pick(Wait wait, long place) {
    List<Entry> able = able();
    if (able.isEmpty()) {
      return null;
    }
    List<Entry> free = able.stream().filter(entry -> !entry.held).toList();
    if (!choices.isOn) {
      return !free.isEmpty() ? free.get(0) : wait == Wait.NONE ? overdue(able) : able.get(0);
    }
    Entry last = free.isEmpty() ? able.get(able.size() - 1) : free.get(free.size() - 1);
    // What would be picked anyway is not offered as a departure.
    Entry fallback = wait != Wait.FOR_EVER ? null : free.isEmpty() ? able.get(0) : last;
    Entry forced = wait == Wait.TOO_LONG || wait == Wait.OUT_OF_REACH ? last : null;
    Choice release = free.isEmpty() ? wait.release : Choice.RELEASE;
    for (Entry entry : able) {
      if (entry.held && entry != fallback && isReleased(entry, release, place, entry == forced)) {
        return entry;
      }
    }
    for (Entry entry : free) {
      if (entry == fallback || !isHeld(entry, entry == forced)) {
        return entry;
      }
    }
    return fallback;
  }

  private @Nullable Entry overdue(List<Entry> held) {
    return held.stream().filter(this::isOverdue).findFirst().orElse(null);
  }

  private boolean isOverdue(Entry entry) {
    return polls - entry.heldAtPoll > LONGEST_HOLD_IN_POLLS;
  }

  private boolean isHeld(Entry entry, boolean mustDeliver) {
    entry.held =
        mustDeliver
            ? choices.isForced(false)
            : choices.departs(Choice.HOLD, entry.name, entry.operation);
    if (entry.held) {
      hold(entry);
    }
    return entry.held;
  }

  private void hold(Entry entry) {
    entry.held = true;
    entry.heldAtPoll = polls;
    listener.accept(new Delay.Hold(entry.operation));
  }

  private boolean isReleased(Entry entry, Choice release, long place, boolean mustDeliver) {
    if (isOverdue(entry)) {
      cutAHoldShort = true;
      return true;
    } else if (mustDeliver) {
      return choices.isForced(true);
    } else if (!choices.departs(release, Names.mix(entry.name, place), entry.operation)) {
      return false;
    }
    listener.accept(new Delay.Release(entry.operation));
    return true;
  }

  /** Returns whether something was sent to a socket by that time, and is still on its way. */
  boolean hasArrivalSentBy(long nanos) {
    return arrivals > 0
        && underWay.stream().anyMatch(entry -> !needsThread(entry) && entry.submittedAt <= nanos);
  }

  /** Returns the operations that could finish next. */
  private List<Entry> able() {
    List<Entry> able = new ArrayList<>();
    Set<Footprint> channels = new HashSet<>();
    int threads = THREADS;
    for (Entry entry : underWay) {
      if (entry.footprint().isMessage() && !channels.add(entry.footprint())) {
        continue;
      }
      if (!needsThread(entry) || threads-- > 0) {
        able.add(entry);
      } else if (arrivals == 0) {
        break;
      }
    }
    return able;
  }

  private static boolean needsThread(Entry entry) {
    return entry.footprint().access() != Footprint.Access.ARRIVAL;
  }

  private void takeEffect(Entry entry) {
    if (!entry.begun) {
      entry.begun = true;
      contention.noteStep(entry.footprint());
      beforeEffect(entry.footprint(), entry.name, entry.operation, entry.loop);
      entry.operation.perform();
    }
  }

  /** Lets any operation that conflicts with an effect come ahead of it. */
  void beforeEffect(
      Footprint footprint, long name, @Nullable Operation<?> overtaken, @Nullable String doer) {
    if (choices.isSpent() || !choices.isOn) {
      return;
    }
    effects.lookAgainAtTheLast();
    Touch touch = effects.touchOf(footprint);
    for (Entry other : able()) {
      if (other.operation.equals(overtaken)) {
        continue;
      }
      Touch rival = effects.touchOf(other.footprint());
      contention.noteOverlap(touch, rival);
      if (!other.begun
          && rival.conflictsWith(touch)
          && choices.departs(
              rival.conflictsByName(touch) ? Choice.EARLY_EFFECT : Choice.EARLY_ALIAS,
              Names.mix(other.name, name),
              other.operation)) {
        listener.accept(new Delay.EarlyEffect(other.operation, overtaken));
        takeEffect(other);
        touch = effects.touchOf(footprint);
      }
    }
    effects.note(touch, name, doer);
  }

  /** Returns a hash of all that the operations could still do differently. */
  long state() {
    boolean orderMatters = underWay.size() - arrivals > THREADS;
    long state = effects.order;
    for (Entry entry : underWay) {
      long own = Names.mix(entry.name, (entry.held ? 2 : 0) + (entry.begun ? 1 : 0));
      state = orderMatters ? Names.mix(state, own) : state + own;
    }
    return state;
  }

  boolean isEmpty() {
    return underWay.isEmpty();
  }
}
