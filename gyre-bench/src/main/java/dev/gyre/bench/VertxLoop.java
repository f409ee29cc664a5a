package dev.gyre.bench;

import io.vertx.core.Context;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;

/** One event-loop context of Vert.x. */
final class VertxLoop implements Loop {
  private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
  private final Context context = vertx.getOrCreateContext();

  @Override
  public Runnable poster(Runnable task) {
    Handler<Void> handler = nothing -> task.run();
    return () -> context.runOnContext(handler);
  }

  @Override
  public Timers timers(int slots, Runnable callback) {
    long[] ids = new long[slots];
    Handler<Long> handler = id -> callback.run();
    return new Timers() {
      @Override
      public void arm(int slot, long millis) {
        ids[slot] = vertx.setTimer(millis, handler);
      }

      @Override
      public boolean cancel(int slot) {
        return vertx.cancelTimer(ids[slot]);
      }
    };
  }

  @Override
  public void stop() {
    vertx.close().await();
  }
}
