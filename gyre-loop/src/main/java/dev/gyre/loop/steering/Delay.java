package dev.gyre.loop.steering;

import dev.gyre.loop.Operation;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One way in which a run differed from the default, told as it happens. */
public sealed interface Delay {
  /** Returns a clause such as "the process stalls for 5 ms". */
  String describe();

  /** An operation misses the poll that would have delivered it. */
  record Hold(Operation<?> operation) implements Delay {
    @Override
    public String describe() {
      return nameOf(operation) + " is held up";
    }
  }

  /** A held operation is delivered while there is still other work. */
  record Release(Operation<?> operation) implements Delay {
    @Override
    public String describe() {
      return nameOf(operation) + " finishes";
    }
  }

  /**
   * An operation does its work before one that would have come first, or before a blocking call.
   *
   * @param overtaken null for a blocking call
   */
  record EarlyEffect(Operation<?> operation, @Nullable Operation<?> overtaken) implements Delay {
    @Override
    public String describe() {
      return nameOf(operation)
          + " takes effect "
          + (overtaken == null ? "early" : "before " + nameOf(overtaken));
    }
  }

  /** The loop waits this much longer for an operation. */
  record Slow(Operation<?> operation, long millis) implements Delay {
    @Override
    public String describe() {
      return String.format(Locale.ROOT, "%s takes %d ms more", nameOf(operation), millis);
    }
  }

  /** Time passes in a callback, or between two. */
  record Stall(long millis) implements Delay {
    @Override
    public String describe() {
      return "the process stalls for " + millis + " ms";
    }
  }

  /** The main script ends in the millisecond in which it set its last timer. */
  record QuickMain() implements Delay {
    @Override
    public String describe() {
      return "the main script ends in under 1 ms";
    }
  }

  /** One of several loops lets the others run ahead. */
  record Pause(String loop) implements Delay {
    @Override
    public String describe() {
      return loop + " is held up while the others run";
    }
  }

  /** All of the run's operations keep to an unusual pace. */
  record Pace(String words) implements Delay {
    @Override
    public String describe() {
      return words;
    }
  }

  private static String nameOf(Operation<?> operation) {
    Operation.Kind kind = operation.kind();
    return kind.path() == null ? kind.name() : kind.name() + " of " + kind.path();
  }
}
