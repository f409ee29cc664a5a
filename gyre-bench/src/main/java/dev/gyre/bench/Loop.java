package dev.gyre.bench;

/**
 * A running loop with a thread of its own. Callbacks are bound ahead of time, so that no loop pays
 * for an adapter on each call. A JMH fork loads one kind, so the calls are inlined.
 */
interface Loop {
  /** Numbered timers that share a callback. Only the loop's thread may use them. */
  interface Timers {
    void arm(int slot, long millis);

    /** Returns whether the timer was still waiting. */
    boolean cancel(int slot);
  }

  static Loop start(String name) {
    return switch (name) {
      case "gyre" -> new GyreLoop(false);
      case "gyre-immediate" -> new GyreLoop(true);
      case "netty" -> ExecutorLoop.netty();
      case "vertx" -> new VertxLoop();
      case "jdk" -> ExecutorLoop.jdk();
      default -> throw new IllegalArgumentException("There is no loop named " + name);
    };
  }

  /** Returns an action that queues {@code task} from any thread. */
  Runnable poster(Runnable task);

  /** Returns an action that queues {@code task} from the loop's own thread. */
  default Runnable scheduler(Runnable task) {
    return poster(task);
  }

  Timers timers(int slots, Runnable callback);

  void stop();
}
