package dev.gyre.loop.world;

import java.time.Duration;

/**
 * What a real loop sleeps in. A source of events that has its own way to wait, such as a selector,
 * implements this so that the loop's thread can serve it with no thread in between.
 */
public interface Poller {
  /**
   * Reports events, waiting at most {@code timeout} for the first. It may return early.
   *
   * @return whether it reported any
   */
  boolean poll(Duration timeout, World.Events events);

  /** Ends the current wait, or else the next one. Any thread may call this. */
  void wakeUp();

  void close();
}
