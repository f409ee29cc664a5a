package dev.gyre.node.permissions;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * Checks the paths of one file call, and keeps them leading where they did until it is closed. The
 * thread that got it must close it.
 *
 * <p>A limited program cannot make links, so it can redirect a path only by a <em>move</em>: a
 * rename, or the removal of a link. A move waits for the calls whose paths pass through what it
 * moves, and for no others, since a call may block for ever, as on a named pipe. Programs may share
 * a folder, so this holds across the JVM.
 */
public final class Clearance implements AutoCloseable {
  /** Calls the {@code check} methods. It may be run more than once. */
  public interface Checks {
    void run(Clearance clearance) throws Denied;
  }

  /**
   * How long a move keeps new calls out while it waits. Without that, a stream of short calls could
   * hold it off for ever.
   */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** A move holds this alone. Other calls share it, and only while they are checked. */
  private static final ReadWriteLock MOVES = new ReentrantReadWriteLock();

  private static final Set<Clearance> UNDER_WAY = ConcurrentHashMap.newKeySet();

  private final FileGrants grants;
  private final boolean moves;
  private final List<Path> passed = new ArrayList<>();
  private final List<Path> written = new ArrayList<>();
  private final CountDownLatch closed = new CountDownLatch(1);

  private Clearance(FileGrants grants, boolean moves) {
    this.grants = grants;
    this.moves = moves;
  }

  /** Clears a call that is not a move. */
  public static Clearance toUse(FileGrants grants, Checks checks) throws Denied {
    Clearance clearance = new Clearance(grants, false);
    MOVES.readLock().lock();
    try {
      checks.run(clearance);
      UNDER_WAY.add(clearance);
      return clearance;
    } finally {
      MOVES.readLock().unlock();
    }
  }

  /** Clears a move of the entries that {@code checks} asks to write. */
  public static Clearance toMove(FileGrants grants, Checks checks) throws IOException {
    try {
      while (true) {
        Clearance move = new Clearance(grants, true);
        Clearance obstacle = move.attempt(checks);
        if (obstacle == null) {
          return move;
        }
        obstacle.closed.await();
      }
    } catch (InterruptedException ending) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** Returns null with the lock held, or else a slow call that is in the way. */
  @SuppressWarnings("LockNotBeforeTry") // It is held until close.
  private @Nullable Clearance attempt(Checks checks) throws Denied, InterruptedException {
    MOVES.writeLock().lockInterruptibly();
    boolean isClear = false;
    try {
      checks.run(this);
      Set<String> moved = spellings(written);
      long end = System.nanoTime() + PATIENCE_NANOS;
      for (Clearance other : UNDER_WAY) {
        if (spellings(other.passed).stream().anyMatch(moved::contains)
            && !other.closed.await(end - System.nanoTime(), TimeUnit.NANOSECONDS)) {
          return other;
        }
      }
      isClear = true;
      return null;
    } finally {
      if (!isClear) {
        MOVES.writeLock().unlock();
      }
    }
  }

  /** Some disks take names that differ in case or in how accents are composed for the same. */
  private static Set<String> spellings(List<Path> entries) {
    Set<String> spellings = new HashSet<>();
    for (Path entry : entries) {
      String decomposed = Normalizer.normalize(entry.toString(), Normalizer.Form.NFD);
      spellings.add(decomposed.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
    }
    return spellings;
  }

  public void checkLoad(Path path) throws Denied {
    if (grants.toLoad(path, passed) == null) {
      throw new Denied("load " + path, "allowRead");
    }
  }

  /**
   * Checks a path that is to be read.
   *
   * @param follows whether a link at the path's end stands for its target
   */
  public void checkRead(Path path, boolean follows) throws Denied {
    if (grants.toRead(path, follows, passed) == null) {
      throw new Denied("read " + path, "allowRead");
    }
  }

  /** As {@link #checkRead}, for a change. */
  public void checkWrite(Path path, boolean follows) throws Denied {
    Path entry = grants.toWrite(path, follows, passed);
    if (entry == null) {
      throw new Denied("write " + path, "allowWrite");
    }
    written.add(entry);
  }

  @Override
  public void close() {
    if (moves) {
      MOVES.writeLock().unlock();
    } else {
      UNDER_WAY.remove(this);
      closed.countDown();
    }
  }
}
