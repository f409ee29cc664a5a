package dev.gyre.loop.steering;

import dev.gyre.loop.search.Schedule;
import java.util.List;

/** A schedule as a short string. docs/explore.md gives the format. */
public sealed interface Token {
  /** Returns a hash of the program that the schedule is for, or 0. */
  int program();

  /** Returns what the {@link Subject} needs to end the run as the search did, if anything. */
  List<Long> limits();

  /** Returns a world that replays it, and that ends a run after so many callbacks. */
  ScheduledWorld world(long mostCallbacks);

  /**
   * Reads a token of any version.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  static Token parse(String text) {
    return TokenText.read(text.strip());
  }

  /** Version 1, which counts along the run and is no longer written. */
  record Counted(int program, Schedule schedule) implements Token {
    @Override
    public List<Long> limits() {
      return List.of();
    }

    @Override
    public ScheduledWorld world(long mostCallbacks) {
      return new ScheduledWorld(schedule, mostCallbacks);
    }
  }

  /**
   * Version 2, which names its delays and knows its outcome.
   *
   * @param ending the subject's hash of how the run ends
   * @param output the subject's hash of the rest of the outcome
   * @param limits none is negative
   */
  record Named(int program, List<Mark> marks, int ending, int output, List<Long> limits)
      implements Token {
    public Named {
      marks = List.copyOf(marks);
      limits = List.copyOf(limits);
    }

    @Override
    public ScheduledWorld world(long mostCallbacks) {
      return new ScheduledWorld(Schedule.DEFAULT, marks, mostCallbacks);
    }

    @Override
    public String toString() {
      return TokenText.write(this);
    }
  }
}
