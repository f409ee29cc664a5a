package dev.gyre.explore.compare;

import dev.gyre.trace.Event;
import dev.gyre.trace.Trace;
import java.util.List;
import java.util.stream.IntStream;

/** Finds where two traces of one program part. */
public final class Parting {
  private Parting() {}

  /**
   * Returns the index in {@code trace}'s events of the first callback or output that is not the
   * same in {@code other}, or of its end.
   */
  public static int of(Trace trace, Trace other) {
    List<Integer> mine = landmarks(trace);
    List<Integer> theirs = landmarks(other);
    for (int i = 0; i < mine.size(); i++) {
      if (i == theirs.size() || !keyOf(trace, mine.get(i)).equals(keyOf(other, theirs.get(i)))) {
        return mine.get(i);
      }
    }
    return trace.events().size() - 1;
  }

  private static List<Integer> landmarks(Trace trace) {
    return IntStream.range(0, trace.events().size())
        .filter(index -> !keyOf(trace, index).isEmpty())
        .boxed()
        .toList();
  }

  /** Up to where they part, two runs number their callbacks alike. */
  private static String keyOf(Trace trace, int index) {
    Event event = trace.events().get(index);
    if (event instanceof Event.Changed changed && changed.change() == Event.Change.BEGIN) {
      return changed.callback().id() + " " + changed.callback().kind();
    }
    return event instanceof Event.Output output
        ? (output.stderr() ? "!" : ">") + output.text()
        : "";
  }
}
