package dev.gyre.trace.record;

import java.util.List;
import java.util.Map;

/** The operations on one file that follow each other for one call, such as a readFile's four. */
final class Steps {
  private static final String CLOSE = "close";
  private static final List<String> WRITING = List.of("open", "write", CLOSE);

  /** What a call does to a file that one read or write is enough for. */
  private static final Map<String, List<String>> PLANS =
      Map.of(
          "readFile", List.of("open", "fstat", "read", CLOSE),
          "writeFile", WRITING,
          "appendFile", WRITING);

  private final String path;
  private String last = "";
  private int count;

  /** Set if the trace ends before the last operation so far, or what follows from it, has run. */
  boolean isUnfinished;

  Steps(String path) {
    this.path = path;
  }

  boolean goOnWith(String other) {
    return path.equals(other) && !last.equals(CLOSE);
  }

  /** Returns the number of the new step, from 1. */
  int add(String operation) {
    last = operation;
    return ++count;
  }

  /** Returns such as " (2 of 4)", or nothing for a step that stands alone. */
  String describe(int step, String callee) {
    int total = count;
    if (isUnfinished && !last.equals(CLOSE)) {
      List<String> plan = PLANS.getOrDefault(callee, List.of());
      if (!plan.contains(last)) {
        return count > 1 ? " (step " + step + ")" : "";
      }
      total += plan.size() - 1 - plan.indexOf(last);
    }
    return total > 1 ? " (" + step + " of " + total + ")" : "";
  }
}
