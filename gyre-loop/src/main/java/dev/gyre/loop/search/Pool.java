package dev.gyre.loop.search;

import dev.gyre.loop.Operation;
import dev.gyre.loop.world.Footprint;
import java.util.ArrayList;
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

  private static final class Entry {
    final Operation<?> operation;
    final long name;
    boolean begun;
    boolean held;
    long heldAtPoll;

    Entry(Operation<?> operation, long name) {
      this.operation = operation;
      this.name = name;
    }

    Footprint footprint() {
      return operation.kind().footprint();
    }
  }

  private record Effect(Footprint footprint, long name) {}

  private final Set<Entry> underWay = new LinkedHashSet<>();
  private final List<Effect> effects = new ArrayList<>();
  private final Choices choices;
  private final Names names;
  private final Consumer<Delay> listener;
  private int arrivals;
  private long polls;

  /** A hash of which effects came before which, for those that conflict. */
  private long effectOrder;

  final Contention contention = new Contention();
  boolean cutAHoldShort;

  Pool(Choices choices, Names names, Consumer<Delay> listener) {
    this.choices = choices;
    this.names = names;
    this.listener = listener;
  }

  void submit(Operation<?> operation) {
    Entry entry = new Entry(operation, names.of(operation));
    underWay.add(entry);
    arrivals += needsThread(entry) ? 0 : 1;
    contention.overThreads |= underWay.size() - arrivals > THREADS;
  }

  /**
   * Returns what one poll delivers, having performed it.
   *
   * @param onlyHope whether nothing else can happen, so that something has to be delivered
   */
  List<Operation<?>> poll(boolean onlyHope) {
    polls++;
    List<Operation<?>> delivered = new ArrayList<>();
    long place = names.history();
    for (Entry next = pick(onlyHope, place); next != null; next = pick(false, place)) {
      takeEffect(next);
      underWay.remove(next);
      arrivals -= needsThread(next) ? 0 : 1;
      delivered.add(next.operation);
      place = Names.mix(place, next.name);
    }
    return delivered;
  }

  private @Nullable Entry pick(boolean mustPick, long place) {
    List<Entry> able = able();
    List<Entry> free = able.stream().filter(entry -> !entry.held).toList();
    // What would be picked anyway is not offered as a departure.
    Entry fallback =
        !mustPick || able.isEmpty()
            ? null
            : free.isEmpty() ? able.get(0) : free.get(free.size() - 1);
    for (Entry entry : able) {
      if (entry.held && entry != fallback && isReleased(entry, place)) {
        return entry;
      }
    }
    for (Entry entry : free) {
      if (entry == fallback || !choices.holds(entry.operation, entry.name)) {
        return entry;
      }
      entry.held = true;
      entry.heldAtPoll = polls;
      listener.accept(new Delay.Hold(entry.operation));
    }
    return fallback;
  }

  private boolean isReleased(Entry entry, long place) {
    if (polls - entry.heldAtPoll > LONGEST_HOLD_IN_POLLS) {
      cutAHoldShort = true;
      return true;
    }
    if (!choices.departs(Choice.RELEASE, Names.mix(entry.name, place))) {
      return false;
    }
    listener.accept(new Delay.Release(entry.operation));
    return true;
  }

  /** Returns the operations that could finish next. */
  private List<Entry> able() {
    List<Entry> able = new ArrayList<>();
    int threads = THREADS;
    for (Entry entry : underWay) {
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
      beforeEffect(entry.footprint(), entry.name, entry.operation);
      entry.operation.perform();
    }
  }

  /** Lets any operation that conflicts with an effect come ahead of it. */
  void beforeEffect(Footprint footprint, long name, @Nullable Operation<?> overtaken) {
    if (choices.isSpent()) {
      return;
    }
    for (Entry other : able()) {
      if (!other.operation.equals(overtaken)) {
        contention.noteOverlap(footprint, other.footprint());
      }
      if (!other.begun
          && other.footprint().conflictsWith(footprint)
          && choices.departs(Choice.EARLY_EFFECT, Names.mix(other.name, name))) {
        listener.accept(new Delay.EarlyEffect(other.operation, overtaken));
        takeEffect(other);
      }
    }
    note(new Effect(footprint, name));
  }

  private void note(Effect effect) {
    if (effects.size() >= Choices.MOST) {
      effectOrder = Names.mix(effectOrder, effect.name());
      return;
    }
    for (Effect earlier : effects) {
      if (earlier.footprint().conflictsWith(effect.footprint())) {
        effectOrder += Names.mix(earlier.name(), effect.name());
      }
    }
    effects.add(effect);
  }

  /** Returns a hash of all that the operations could still do differently. */
  long state() {
    boolean orderMatters = underWay.size() - arrivals > THREADS;
    long state = effectOrder;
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
