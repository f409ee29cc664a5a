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

  /**
   * A callback moved on.
   *
   * @param alive what keeps the loop alive from here on, if that has changed within a turn
   */
  record Changed(Change change, Callback callback, long time, @Nullable Alive alive)
      implements Event {
    public Changed(Change change, Callback callback, long time) {
      this(change, callback, time, null);
    }
  }

  /** The loop entered a phase. The first phase of a turn says why there is one. */
  record PhaseBegan(Phase phase, long turn, long time, @Nullable Alive alive) implements Event {}

  /**
   * One thing that keeps the loop alive: a callback yet to run, an open handle, or neither if
   * nothing does.
   *
   * @param opened the line that opened the handle
   */
  record Alive(@Nullable Callback callback, @Nullable String handle, @Nullable Place opened) {
    public Alive(@Nullable Callback callback, @Nullable String handle) {
      this(callback, handle, null);
    }
  }

  /**
   * One of the program's functions went on the stack.
   *
   * @param listener null unless a built-in calls it for an emitter or a stream
   */
  record Called(String name, Place place, @Nullable Listener listener) implements Event {
    public Called(String name, Place place) {
      this(name, place, null);
    }
  }

  /**
   * Where a function was handed to an emitter or a stream.
   *
   * @param event empty for the callback of a call such as {@code write}
   */
  record Listener(String event, Place place) {}

  /**
   * A replayed schedule departs from the default here.
   *
   * @param text a clause such as "the process stalls for 5 ms"
   * @param callback the operation that is delayed, if one is
   */
  record Delayed(String text, @Nullable Callback callback, long time) implements Event {}

  /** The function on top of the stack reached a line. */
  record Reached(int line) implements Event {}

  /** The function on top of the stack returned, threw or was suspended. */
  record Returned() implements Event {}

  /** From here to the end of the callback, only lines that schedule or print are recorded. */
  record Skipped() implements Event {}

  record Output(boolean stderr, String text, @Nullable Callback callback, long time)
      implements Event {}

  /**
   * A throw that no {@code catch} took, or a rejection that nothing handled.
   *
   * @param handled whether a listener for {@code uncaughtException} takes it
   */
  record Failed(
      boolean rejection,
      String message,
      @Nullable Place place,
      @Nullable Callback callback,
      long time,
      boolean handled)
      implements Event {
    public Failed(
        boolean rejection,
        String message,
        @Nullable Place place,
        @Nullable Callback callback,
        long time) {
      this(rejection, message, place, callback, time, false);
    }
  }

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
    LIMIT,
    /** The trace ends, and the program goes on. */
    RUNNING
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
   * @param place the program's call that cut the run short
   */
  record Exit(
      int code,
      Ending reason,
      @Nullable Cause by,
      int left,
      String message,
      long time,
      @Nullable Place place)
      implements Event {
    public Exit(int code, Ending reason, @Nullable Cause by, int left, String message, long time) {
      this(code, reason, by, left, message, time, null);
    }
  }
}
