package dev.gyre.cli;

import dev.gyre.explore.Exploration.Progress;
import dev.gyre.explore.compare.Wording;
import java.io.PrintStream;
import java.util.Map;

/** One line on a terminal that says how far a search has come, and is gone afterwards. */
final class ProgressLine implements AutoCloseable {
  private static final String CLEAR = "\r\033[K";

  private final PrintStream err = Terminal.err();
  private boolean isWanted;

  ProgressLine(Map<String, String> env) {
    isWanted = Terminal.isTerminal(2) && !"dumb".equals(env.get("TERM"));
  }

  void show(Progress progress) {
    show(
        "Exploring: %s, %s, %d s"
            .formatted(
                Wording.count(progress.schedules(), "schedule"),
                Wording.count(progress.outcomes(), "outcome"),
                progress.elapsed().toSeconds()));
  }

  synchronized void show(String text) {
    if (isWanted) {
      err.print(CLEAR + text);
    }
  }

  @Override
  public synchronized void close() {
    if (isWanted) {
      err.print(CLEAR);
    }
    isWanted = false;
  }
}
