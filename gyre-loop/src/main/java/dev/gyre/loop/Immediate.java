package dev.gyre.loop;

/** A callback for the check phase. Only the loop's thread may use it. */
public final class Immediate extends Task {
  /** The callback of the immediate that the loop adds by itself after a handled throw. */
  public static final Runnable RESUME_DRAIN = () -> {};

  private final Immediates immediates;
  private final Runnable callback;
  boolean queued = true;
  boolean ref = true;

  Immediate(Immediates immediates, Runnable callback) {
    this.immediates = immediates;
    this.callback = callback;
  }

  /** Keeps the callback from running, if it has not begun. */
  public void cancel() {
    immediates.cancel(this);
  }

  /** Lets the immediate keep the loop alive, as a new one does. */
  public Immediate ref() {
    immediates.setRef(this, true);
    return this;
  }

  /** Lets the loop wait, or end, without running the immediate first. */
  public Immediate unref() {
    immediates.setRef(this, false);
    return this;
  }

  /** Returns whether it keeps the loop alive, which it cannot once it began or was cancelled. */
  public boolean hasRef() {
    immediates.checkThread();
    return queued && ref;
  }

  /** Returns whether it has yet to begin, and was not cancelled. */
  public boolean isQueued() {
    immediates.checkThread();
    return queued;
  }

  @Override
  public Queue queue() {
    return Queue.CHECK;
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
