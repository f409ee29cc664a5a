package dev.gyre.loop.steering;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.failure.Failures;
import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.Deadline;
import dev.gyre.loop.world.Work;
import dev.gyre.loop.world.World;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Deals turns to the {@link Seat}s of one world, on the first one's thread. A round is one poll of
 * the world on behalf of all, then a turn for each that can go on, the oldest first.
 */
final class Table implements World.Events {
  /** A loop that polls until a paused one acts must see it act. */
  private static final int LONGEST_PAUSE_IN_ROUNDS = 1_000;

  final World world;

  private final @Nullable Referee referee;
  private final List<Seat> seats = new ArrayList<>();
  private final IdentityHashMap<Work, Seat> owners = new IdentityHashMap<>();

  /** With the round in which each pause began. */
  private final Map<Seat, Long> paused = new LinkedHashMap<>();

  /** Those that have yet to take their turn in this round. */
  private final List<Seat> due = new ArrayList<>();

  private volatile @Nullable Seat running;
  private @Nullable Throwable failure;
  private boolean isQuiet = true;
  private long round;

  Table(World world) {
    this.world = world;
    this.referee = world instanceof Referee steering ? steering : null;
  }

  void add(Seat seat) {
    isQuiet = seats.isEmpty();
    seats.add(seat);
    giveTurnTo(isQuiet ? seat : running());
  }

  void remove(Seat seat, @Nullable Throwable thrown) {
    seat.isClosed = true;
    seats.remove(seat);
    due.remove(seat);
    failure = failure == null ? thrown : failure;
  }

  boolean has(Seat seat) {
    return seats.contains(seat);
  }

  boolean isFirst(Seat seat) {
    return seats.get(0).equals(seat);
  }

  /** Returns whether the first has always been alone. */
  boolean isQuiet() {
    return isQuiet;
  }

  boolean isAlone() {
    return seats.size() == 1;
  }

  Seat running() {
    return requireNonNull(running);
  }

  long now() {
    return referee != null ? referee.now() : world.clock().order(world.clock().elapsed());
  }

  void submit(Seat seat, Work work) {
    if (!isFirst(seat)) {
      owners.put(work, seat);
      seat.underWay++;
    }
    world.submit(work);
  }

  /** Returns when it is the first seat's turn again. */
  void runOthers() {
    while (true) {
      if (failure != null) {
        throw Failures.unchecked(failure);
      } else if (due.isEmpty()) {
        beginRound();
      } else if (isFirst(due.get(0))) {
        giveTurnTo(due.remove(0));
        return;
      } else {
        run(due.remove(0));
      }
    }
  }

  void run(Seat seat) {
    Seat caller = running();
    giveTurnTo(seat);
    seat.takeTurn();
    running = caller;
    if (referee != null && !paused.containsKey(caller)) {
      referee.turnOf(caller.name);
    }
  }

  private void giveTurnTo(Seat seat) {
    running = seat;
    paused.remove(seat);
    if (referee != null && !isQuiet) {
      referee.turnOf(seat.name);
    }
  }

  private void beginRound() {
    round++;
    boolean mayWait = seats.stream().noneMatch(seat -> seat.hasOwnWork() || seat.hasNews());
    world.poll(mayWait && paused.isEmpty(), firstDeadline(), this);
    List<Seat> eager = findDue();
    for (Seat seat : eager) {
      if (referee != null && due.size() + paused.size() > 1 && referee.pauses(seat.name)) {
        due.remove(seat);
        paused.put(seat, round);
      }
    }
    if (referee != null && !paused.isEmpty()) {
      Map.Entry<Seat, Long> oldest = paused.entrySet().iterator().next();
      boolean isTooLong = round - oldest.getValue() > LONGEST_PAUSE_IN_ROUNDS;
      if (isTooLong) {
        referee.doubt("one thread never stopped for long enough to let a slow one catch up");
      }
      if (isTooLong || due.isEmpty()) {
        due.add(oldest.getKey());
      }
    }
  }

  private @Nullable Deadline firstDeadline() {
    Deadline first = null;
    for (Seat seat : seats) {
      Deadline next = seat.deadline;
      if (next != null && (first == null || !world.clock().notAfter(first.order(), next.order()))) {
        first = next;
      }
    }
    return first;
  }

  /**
   * Lists the seats that can go on, and returns those that need no news for it. To hold up one of
   * the others would be no different from holding up its news.
   */
  private List<Seat> findDue() {
    Clock clock = world.clock();
    List<Seat> eager = new ArrayList<>();
    Long now = null;
    for (Seat seat : seats) {
      if (paused.containsKey(seat)) {
        continue;
      }
      boolean isEager = seat.hasOwnWork();
      if (!isEager && seat.deadline != null) {
        now = now == null ? now() : now;
        isEager = clock.notAfter(seat.deadline.order(), now);
      }
      if (isEager) {
        eager.add(seat);
      }
      if (isEager || seat.hasNews()) {
        due.add(seat);
      }
    }
    return eager;
  }

  @Override
  public void finished(Work work) {
    Seat owner = owners.remove(work);
    if (owner != null) {
      owner.underWay--;
    }
    (owner == null ? seats.get(0) : owner).news.add(events -> events.finished(work));
  }

  @Override
  public void ready(Runnable callback) {
    seats.get(0).news.add(events -> events.ready(callback));
  }
}
