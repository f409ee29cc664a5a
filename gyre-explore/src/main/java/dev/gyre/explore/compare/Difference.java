package dev.gyre.explore.compare;

import dev.gyre.explore.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where what one outcome prints first differs from what another does.
 *
 * @param line its index among the outcome's lines of that stream, or their number if they end first
 * @param otherLine the same for the other. A longer stack trace may have moved it.
 */
public record Difference(boolean onStderr, int line, int otherLine) {
  /** Returns null if they print the same. Standard output counts first, unless by numbers alone. */
  public static @Nullable Difference between(Outcome outcome, Outcome other) {
    Difference out = in(false, outcome.lines(), other.lines());
    boolean errorTellsMore =
        !differ(outcome.stdout(), other.stdout())
            && differ(
                Noise.withoutStacks(outcome.ownStderr()), Noise.withoutStacks(other.ownStderr()));
    return out != null && !errorTellsMore
        ? out
        : in(true, outcome.errorLines(), other.errorLines());
  }

  private static boolean differ(String text, String other) {
    return !Noise.withoutNumbers(text).equals(Noise.withoutNumbers(other));
  }

  private static @Nullable Difference in(boolean onStderr, List<String> mine, List<String> theirs) {
    for (int i = 0, j = 0; ; i++, j++) {
      i = onStderr ? pastStack(mine, i) : i;
      j = onStderr ? pastStack(theirs, j) : j;
      if (i == mine.size() && j == theirs.size()) {
        return null;
      } else if (i == mine.size() || j == theirs.size() || !mine.get(i).equals(theirs.get(j))) {
        return new Difference(onStderr, i, j);
      }
    }
  }

  private static int pastStack(List<String> lines, int from) {
    int line = from;
    while (line < lines.size() && Noise.isFrame(lines.get(line))) {
      line++;
    }
    return line;
  }
}
