package dev.gyre.loop;

/** A scheduled callback, as an {@link Observer} meets it. Tasks are told apart by identity. */
public abstract sealed class Task permits Job, Timer, Immediate, Operation {
  Task() {}

  /** Returns the queue that the callback runs from. */
  public abstract Queue queue();

  /** Returns the callback, as it was given to the loop. */
  public abstract Object callback();

  abstract void invoke();
}
