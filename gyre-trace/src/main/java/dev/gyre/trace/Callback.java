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

  /** Returns the line that scheduled it, or that set off the built-in which did. */
  Trace.@Nullable Place scheduledAt();

  /** Returns the callback that was running when it was scheduled. */
  @Nullable Callback cause();

  /** Returns a timer's delay in milliseconds, and 0 for any other callback. */
  long delay();
}
