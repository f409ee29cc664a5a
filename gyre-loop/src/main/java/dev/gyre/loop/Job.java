package dev.gyre.loop;

/** A callback that runs once and cannot be cancelled. */
final class Job extends Task {
  private final Queue queue;
  private final Runnable callback;

  Job(Queue queue, Runnable callback) {
    this.queue = queue;
    this.callback = callback;
  }

  @Override
  public Queue queue() {
    return queue;
  }

  @Override
  public Object callback() {
    return callback;
  }

  @Override
  void invoke() {
    callback.run();
  }
}
