package dev.gyre.node.messaging;

import dev.gyre.node.kernel.Host;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One end of a channel, with the messages that wait there. It outlives the ports that stand for it
 * as it moves from thread to thread. Any thread may use it, and says which it is.
 */
public final class End {
  /** Holds a parcel, or none to say that the other end has closed. */
  static final class Letter {
    final @Nullable Parcel parcel;
    final String sender;

    /** Whether a loop that has the end has heard of it. */
    volatile boolean hasArrived;

    Letter(@Nullable Parcel parcel, String sender) {
      this.parcel = parcel;
      this.sender = sender;
    }
  }

  private final List<End> group;
  private final ArrayDeque<Letter> letters = new ArrayDeque<>(2);
  private volatile @Nullable Port port;
  private boolean isClosed;
  private volatile boolean hasHeardFromAfar;

  /** Makes an end that nothing is joined to yet. */
  public End() {
    this(new CopyOnWriteArrayList<>());
  }

  /** Joins a group, each of whose ends gets what any other posts. */
  End(List<End> group) {
    this.group = group;
    group.add(this);
  }

  public End twin() {
    return new End(group);
  }

  boolean isJoinedTo(End other) {
    return group.contains(other) && group.contains(this);
  }

  /** Returns whether what it holds at any moment depends on how far another thread has come. */
  boolean dependsOnOthers(Host host) {
    return hasHeardFromAfar || group.stream().anyMatch(end -> !end.isIn(host));
  }

  private boolean isIn(Host host) {
    Port now = port;
    return now != null && now.host.equals(host);
  }

  /** Gives it to a port, or with null takes it away for a transfer. */
  synchronized void moveTo(@Nullable Port next) {
    port = next;
    for (Letter letter : letters) {
      if (next != null && (!letter.hasArrived || letter.parcel == null)) {
        next.announce(letter);
      }
    }
  }

  /** Sends a parcel to the other ends, and returns whether any is in another thread. */
  public boolean post(Parcel parcel, Host from) {
    boolean isTaken = false;
    boolean isFar = false;
    for (End other : group.contains(this) ? group : List.<End>of()) {
      if (!other.equals(this)) {
        isTaken |= other.offer(parcel, from);
        isFar |= !other.isIn(from);
      }
    }
    if (!isTaken) {
      parcel.discard(from);
    }
    return isFar;
  }

  /** Puts a parcel in this end itself. */
  public void put(Parcel parcel, Host from) {
    if (!offer(parcel, from)) {
      parcel.discard(from);
    }
  }

  private synchronized boolean offer(@Nullable Parcel parcel, Host from) {
    if (isClosed) {
      return false;
    }
    Letter letter = new Letter(parcel, from.place().name());
    letter.hasArrived = isIn(from);
    hasHeardFromAfar |= !letter.hasArrived;
    letters.add(letter);
    Port now = port;
    if (now != null) {
      now.announce(letter);
    }
    return true;
  }

  synchronized long arrived() {
    return letters.stream().filter(letter -> letter.hasArrived).count();
  }

  /** Takes the oldest letter. One that holds a parcel stays unless {@code wantsParcels}. */
  synchronized @Nullable Letter take(boolean wantsParcels) {
    Letter first = letters.peek();
    return first != null && (wantsParcels || first.parcel == null) ? letters.poll() : null;
  }

  /** Parts it from the others, who hear of that if {@code tells}. */
  void leave(Host from, boolean tells) {
    if (group.remove(this) && tells) {
      group.forEach(other -> other.offer(null, from));
    }
  }

  /** As {@link #leave}, and drops what is waiting. */
  public void close(Host from, boolean tells) {
    leave(from, tells);
    List<Letter> dropped;
    synchronized (this) {
      isClosed = true;
      port = null;
      dropped = List.copyOf(letters);
      letters.clear();
    }
    for (Letter letter : dropped) {
      if (letter.parcel != null) {
        letter.parcel.discard(from);
      }
    }
  }
}
