package dev.gyre.trace.summary;

import dev.gyre.loop.Phase;
import dev.gyre.loop.Queue;
import dev.gyre.trace.Trace;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How every output spells the loop's queues, phases, times and counts. */
public final class Words {
  private Words() {}

  public static String of(Queue queue) {
    return queue == Queue.NEXT_TICK ? "nextTick" : lowerCase(queue);
  }

  public static String of(Phase phase) {
    return phase == Phase.BEFORE_EXIT ? "beforeExit" : lowerCase(phase);
  }

  public static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Returns nanoseconds as milliseconds, to the microsecond. */
  public static String millis(long nanos) {
    return nanos % 1_000_000 == 0
        ? Long.toString(nanos / 1_000_000)
        : BigDecimal.valueOf(nanos / 1_000, 3).stripTrailingZeros().toPlainString();
  }

  /** Returns nanoseconds as a person would round them, such as "0.4 ms" or "1,250 ms". */
  static String duration(long nanos) {
    boolean isWhole = nanos % 1_000_000 == 0 || nanos >= 10_000_000;
    return String.format(Locale.ROOT, isWhole ? "%,.0f ms" : "%.1f ms", nanos / 1e6);
  }

  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Returns {@code before} and "file:line", or nothing if there is no place. */
  static String at(String before, Trace.@Nullable Place place, List<Trace.Source> sources) {
    return place == null ? "" : before + sources.get(place.source()).name() + ":" + place.line();
  }
}
