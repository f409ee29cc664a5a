package dev.gyre.trace;

import dev.gyre.loop.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One run of a callback, or one that was scheduled and never came. Each tick of an interval is one.
 */
public interface Callback {
  /**
   * The text of one of the program's functions.
   *
   * @param start the index in the source's text at which it starts
   */
  record Function(String name, Trace.Place place, int start, int end) {}

  /** Counts up in the order of scheduling, from 0 for the main script. */
  int id();

  Queue queue();

  /** Returns the sort of callback in a word, such as {@code await} or {@code interval}. */
  String kind();

  /** Returns the name of its function, or a word in brackets if it has none. */
  String name();

  /** Returns how it came to be queued, such as "setTimeout 5 ms" or "readFile: open a.txt". */
  String label();

  /** Returns the program's function that it calls, or null if it runs none. */
  @Nullable Function function();

  /**
   * Returns the line that scheduled it, that added the listener which it calls, or that set off the
   * built-in whose work it is.
   */
  Trace.@Nullable Place scheduledAt();

  /** Returns the callback that was running when it was scheduled. */
  @Nullable Callback cause();

  /** Returns a timer's delay in milliseconds, and 0 for any other callback. */
  long delay();

  /** Returns the name of the event if its function is called as a listener, and otherwise "". */
  default String event() {
    return "";
  }

  /** Returns whether it is an interval's second round, or a later one. */
  default boolean isRepeat() {
    return false;
  }

  /** Returns whether the process ended inside it, by an exit or at a limit. */
  default boolean wasCutShort() {
    return false;
  }
}
