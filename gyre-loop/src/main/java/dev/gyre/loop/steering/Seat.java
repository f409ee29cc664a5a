package dev.gyre.loop.steering;

import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.Deadline;
import dev.gyre.loop.world.Footprint;
import dev.gyre.loop.world.Work;
import dev.gyre.loop.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One loop's view of a virtual world that further loops may join. Each has a thread, but only one
 * runs at a time, from one poll to its next, so that a run repeats. While the first is alone, it
 * sees exactly the world itself. Only the thread that has the turn may use any seat.
 */
public final class Seat implements World, Witness {
  private static final long MILLI = 1_000_000;

  /** So many readings of the clock in one turn are a busy-wait, which moves it. */
  private static final int SPINS_FROM = 1_000;

  private static final int SPINS_IN_A_TURN = 100;

  final String name;

  /** What has happened for it, and waits for its turn. */
  final List<Consumer<Events>> news = new ArrayList<>();

  @Nullable Deadline deadline;

  /** How many of its operations the world has yet to report. */
  int underWay;

  boolean isClosed;
  @Nullable Thread thread;

  private final Table table;
  private final Semaphore begun = new Semaphore(0);
  private final Semaphore yielded = new Semaphore(0);

  /** Null unless it is blocked inside a callback, or has yet to start. */
  private @Nullable BooleanSupplier awaited;

  private boolean isBusy;
  private long readings;
  private volatile boolean isWoken;
  private @Nullable RuntimeException eviction;
  private final AtomicLong turns = new AtomicLong();
  private long sent;
  private long heard;

  private Seat(Table table, String name) {
    this.table = table;
    this.name = name;
  }

  /** Seats the calling thread's loop. The world ends with it. */
  public static Seat first(World world) {
    Table table = new Table(world);
    Seat seat = new Seat(table, "the main thread");
    seat.thread = Thread.currentThread();
    table.add(seat);
    return seat;
  }

  /**
   * Adds a seat, whose thread must call {@link #arrive} first and {@link #leave} last.
   *
   * @param startMillis how long it takes to start
   */
  public Seat another(String loop, long startMillis) {
    Seat seat = new Seat(table, loop);
    seat.awaited = () -> false;
    seat.deadline = after(startMillis);
    table.add(seat);
    return seat;
  }

  private Deadline after(long millis) {
    return new Deadline(table.now() + millis, clock().elapsed() + millis * MILLI);
  }

  /** Waits for the first turn. */
  public void arrive() {
    awaitTurn();
    awaited = null;
  }

  /** Gives up the seat. A failure is thrown from the first loop's poll. */
  public void leave(@Nullable Throwable failure) {
    table.remove(this, failure);
    yielded.release();
  }

  /** Has the loop throw {@code reason} from where it waits, and returns once it has left. */
  public void evict(RuntimeException reason) {
    eviction = reason;
    if (table.has(this)) {
      table.run(this);
    }
  }

  /** Lets the loop run until it waits again, or leaves. */
  void takeTurn() {
    begun.release();
    yielded.acquireUninterruptibly();
  }

  private void awaitTurn() {
    begun.acquireUninterruptibly();
    thread = Thread.currentThread();
    turns.incrementAndGet();
    if (eviction != null) {
      throw eviction;
    }
  }

  private void giveWay() {
    if (eviction != null) {
      throw eviction;
    } else if (table.isFirst(this)) {
      table.runOthers();
    } else {
      yielded.release();
      awaitTurn();
    }
  }

  /**
   * Blocks a callback while the other loops run.
   *
   * @param nanos {@link Long#MAX_VALUE} for no limit
   */
  public void await(BooleanSupplier condition, long nanos) {
    awaited = condition;
    deadline = nanos == Long.MAX_VALUE ? null : after((nanos + MILLI - 1) / MILLI);
    try {
      giveWay();
    } finally {
      awaited = null;
    }
  }

  @Override
  public void poll(boolean mayWait, @Nullable Deadline nextTimer, Events events) {
    if (table.isQuiet()) {
      table.world.poll(mayWait, nextTimer, events);
      return;
    }
    readings = 0;
    isBusy = !mayWait;
    deadline = nextTimer;
    giveWay();
    isWoken = false;
    news.forEach(each -> each.accept(events));
    news.clear();
  }

  /** Lets the other loops, and their timers, run beside one that spins until time has passed. */
  public void beforeReading() {
    if (!table.isAlone() && ++readings > SPINS_FROM && readings % SPINS_IN_A_TURN == 0) {
      doubt("a thread spins on the clock, and the others could be at any statement by then");
      await(() -> true, Long.MAX_VALUE);
    }
  }

  /** Returns the number of the turn that a further loop is taking, or 0. Any thread may ask. */
  public long turn() {
    return table.running().equals(this) ? turns.get() : 0;
  }

  /** Returns whether it would go on with no help from the world. */
  boolean hasOwnWork() {
    return awaited == null ? isBusy || isWoken : awaited.getAsBoolean();
  }

  boolean hasNews() {
    return awaited == null && !news.isEmpty();
  }

  /** Returns the world that all the seats are in. */
  public World shared() {
    return table.world;
  }

  public boolean isAlone() {
    return table.isAlone();
  }

  public boolean isClosed() {
    return isClosed;
  }

  /** Returns whether another loop has ever joined the world. */
  public boolean isShared() {
    return !table.isQuiet();
  }

  /** Notes a message from the loop that has the turn, and returns what to run as it is heard. */
  public Runnable stamp() {
    Seat sender = table.running();
    long number = ++sender.sent;
    return () -> sender.heard = Math.max(sender.heard, number);
  }

  /** Returns whether the loop's last message has been heard, and it has nothing more to do. */
  public boolean isAtRest() {
    return table.has(this)
        && heard == sent
        && awaited == null
        && !hasOwnWork()
        && !hasNews()
        && deadline == null
        && underWay == 0;
  }

  /** Withdraws a search's claim to be exhaustive. */
  public void doubt(String reason) {
    if (table.world instanceof Referee referee) {
      referee.doubt(reason);
    }
  }

  @Override
  public Clock clock() {
    return table.world.clock();
  }

  @Override
  public void submit(Work work) {
    if (!isClosed) {
      table.submit(this, work);
    }
  }

  @Override
  public void beforeBlockingCall(Footprint footprint) {
    table.world.beforeBlockingCall(footprint);
  }

  @Override
  public Runnable keepPace(String outsider) {
    return table.world.keepPace(outsider);
  }

  @Override
  public boolean hasTurn() {
    return Thread.currentThread().equals(table.running().thread);
  }

  @Override
  public void posting(boolean onLoopThread) {
    if (table.world instanceof Witness witness) {
      witness.posting(onLoopThread);
    }
  }

  @Override
  public void wakeUp() {
    isWoken = true;
    table.world.wakeUp();
  }

  @Override
  public void close() {
    isClosed = true;
    if (table.isFirst(this)) {
      table.world.close();
    }
  }
}
