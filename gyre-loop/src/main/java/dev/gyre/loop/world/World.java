package dev.gyre.loop.world;

import org.jspecify.annotations.Nullable;

/**
 * All that a loop knows of the outside: the time, a place for blocking work, and a way to wait.
 * Only {@link #wakeUp} may be called from a thread other than the loop's.
 */
public interface World {
  /** Hears what a poll found. The loop runs the callbacks afterwards, in this order. */
  interface Events {
    /** Work that was submitted has been performed. */
    void finished(Work work);

    /** Something else happened, such as data arriving on a socket. */
    void ready(Runnable callback);
  }

  Clock clock();

  /** Has {@code work} performed, and reports it to a later poll. */
  void submit(Work work);

  /** Says that a callback is about to make a blocking call, which work under way could precede. */
  default void beforeBlockingCall(Footprint footprint) {}

  /**
   * Reports what has happened since the last poll.
   *
   * @param mayWait whether to wait, if nothing has, for an event, a wake-up or the next timer
   * @param nextTimer null if no timer is armed
   */
  void poll(boolean mayWait, @Nullable Deadline nextTimer, Events events);

  /**
   * Says that something outside is at work, such as another process, until the result is run.
   * Virtual time then passes no faster than real time. A search refuses.
   *
   * @param outsider such as "the program git"
   */
  default Runnable keepPace(String outsider) {
    return () -> {};
  }

  /** Returns whether the calling thread is that of a loop which takes turns with this one. */
  default boolean hasTurn() {
    return false;
  }

  /** Ends the current wait, or else the next one. Any thread may call this. */
  void wakeUp();

  /** Lets go of threads and descriptors. Work that has not begun is dropped. */
  void close();
}
