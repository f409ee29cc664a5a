package dev.gyre.loop;

/** Where a callback waits for its turn. */
public enum Queue {
  /** The main script, which begins without being enqueued. */
  MAIN,
  NEXT_TICK,
  PROMISE,
  TIMERS,
  /** Finished operations, and callbacks that were deferred or posted from another thread. */
  IO,
  CHECK,
  CLOSE,
  /** No queue: the loop itself calls a hook for beforeExit, exit or a rejection. */
  HOOK
}
