package dev.gyre.trace.output;

import dev.gyre.loop.Phase;
import dev.gyre.loop.Queue;
import java.math.BigDecimal;
import java.util.Locale;

/** How every output spells the loop's queues, phases and times. */
final class Words {
  private Words() {}

  static String of(Queue queue) {
    return queue == Queue.NEXT_TICK ? "nextTick" : lowerCase(queue);
  }

  static String of(Phase phase) {
    return phase == Phase.BEFORE_EXIT ? "beforeExit" : lowerCase(phase);
  }

  static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Returns nanoseconds as milliseconds, to the microsecond. */
  static String millis(long nanos) {
    return nanos % 1_000_000 == 0
        ? Long.toString(nanos / 1_000_000)
        : BigDecimal.valueOf(nanos / 1_000, 3).stripTrailingZeros().toPlainString();
  }
}
