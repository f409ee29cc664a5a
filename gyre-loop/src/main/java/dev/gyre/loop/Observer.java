package dev.gyre.loop;

/**
 * Hears what a loop does. Every call comes on the loop's thread, and none may schedule anything.
 *
 * <p>A task is {@link #enqueued}, then either {@link #cancelled} or {@link #began} and {@link
 * #ended}. A timer or an operation is {@link #waiting} before that, and may be cancelled there. An
 * interval or a refreshed timer waits again as the same task.
 */
public interface Observer {
  /** The loop entered a phase. Turn 0 holds the main script and the first timers phase. */
  default void phase(Phase phase, long turn) {}

  /** A timer was armed, or an operation went to the pool. */
  default void waiting(Task task) {}

  /** A task is ready to run. */
  default void enqueued(Task task) {}

  default void began(Task task) {}

  /** A task threw. {@link #ended} follows. */
  default void threw(Task task, Throwable thrown) {}

  /** A task returned or threw. */
  default void ended(Task task) {}

  /** A task that was waiting or enqueued will not run. */
  default void cancelled(Task task) {}

  /** A handle was opened. It is closed when {@link Handle#isOpen} says so. */
  default void opened(Handle handle) {}

  /** The callback that runs is this handle's: its socket or its pipe has news. */
  default void serving(Handle handle) {}
}
