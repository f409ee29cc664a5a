package dev.gyre.node.embed.local;

import dev.gyre.node.budget.Pace;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * All that follows from one call: its timers, its I/O, and the promises and streams in its result.
 * It travels in the async context, so a fault can be laid at the door of the call that caused it.
 */
final class Errand implements Pace.Client {
  private static final long MINUTE = 60_000_000_000L;
  private static final long PAUSE = 500_000_000;

  /** Its caller's. */
  final @Nullable Object context;

  /** What ended it early. */
  volatile @Nullable RuntimeException fault;

  /** Its caller gave up, by a deadline or a cancel. */
  volatile boolean isAbandoned;

  /** It went past a limit, so none of its code is to go on. */
  volatile boolean isDoomed;

  /** If it is the loading of a module, when that has taken too long. */
  volatile @Nullable Long loadsUntil;

  /** The bytes allocated between the looks that found it running. */
  final AtomicLong allocated = new AtomicLong();

  /** Made when a script asks for the signal. Only the loop's thread uses these two. */
  @Nullable Object controller;

  @Nullable String abortedBy;

  private final long room;
  private long output;
  private long outputSince;
  private long lingered;
  private long lingeredAt;

  Errand(@Nullable Object context, long room) {
    this.context = context;
    this.room = room;
  }

  /** Returns how much it has written in this minute, with these bytes. */
  synchronized long write(long bytes) {
    if (output == 0 || System.nanoTime() - outputSince > MINUTE) {
      output = 0;
      outputSince = System.nanoTime();
    }
    output += bytes;
    return output;
  }

  /** Adds to the time for which it has been seen running with no long pause, and returns that. */
  long lingerFor(long nanos) {
    long now = System.nanoTime();
    lingered = now - lingeredAt < PAUSE ? lingered + nanos : 0;
    lingeredAt = now;
    return lingered;
  }

  @Override
  public boolean hasGivenUp() {
    return isAbandoned || isDoomed;
  }

  @Override
  public long room() {
    return room;
  }
}
