package dev.gyre.trace;

import dev.gyre.loop.Phase;
import dev.gyre.trace.Trace.Place;
import org.jspecify.annotations.Nullable;

/** One thing that happened in a run. A time is in nanoseconds on the loop's clock. */
public sealed interface Event {
  /** What can become of a callback. */
  enum Change {
    /** It waits for its time or for its I/O. */
    WAIT,
    /** It is ready to run. */
    ENQUEUE,
    BEGIN,
    END,
    CANCEL
  }

  record Changed(Change change, Callback callback, long time) implements Event {}

  /** The loop entered a phase. The first phase of a turn says why there is one. */
  record PhaseBegan(Phase phase, long turn, long time, @Nullable Alive alive) implements Event {}

  /** One thing that keeps the loop alive: a callback yet to run, or an open handle. */
  record Alive(@Nullable Callback callback, @Nullable String handle) {}

  /** One of the program's functions went on the stack. */
  record Called(String name, Place place) implements Event {}

  /** The function on top of the stack reached a line. */
  record Reached(int line) implements Event {}

  /** The function on top of the stack returned, threw or was suspended. */
  record Returned() implements Event {}

  /** From here to the end of the callback, only lines that schedule or print are recorded. */
  record Skipped() implements Event {}

  record Output(boolean stderr, String text, @Nullable Callback callback, long time)
      implements Event {}

  /** A throw that nothing caught, or a rejection that nothing handled. */
  record Failed(
      boolean rejection,
      String message,
      @Nullable Place place,
      @Nullable Callback callback,
      long time)
      implements Event {}

  /**
   * The recorder stopped the program.
   *
   * @param limit the name of a component of {@link Limits}, or {@code interrupt}
   */
  record Stopped(String limit, String message, String diagnosis, @Nullable Place place, long time)
      implements Event {}

  /** Why a run ends. */
  enum Ending {
    /** Nothing kept the loop alive. */
    IDLE,
    /** It was cut short, by a {@link Cause}. */
    EXIT,
    ERROR,
    LIMIT
  }

  /** What cuts a run short. */
  enum Cause {
    /** {@code process.exit}. */
    EXIT,
    /** {@code process.abort}. */
    ABORT,
    /** One that the program sent itself. */
    SIGNAL,
    /** There was none left. */
    MEMORY,
    /** The Java program that embeds it. */
    HOST
  }

  /**
   * The end of the run.
   *
   * @param by null unless the reason is {@link Ending#EXIT}
   * @param left how many callbacks were still waiting or queued
   */
  record Exit(int code, Ending reason, @Nullable Cause by, int left, String message, long time)
      implements Event {}
}
