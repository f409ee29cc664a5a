package dev.gyre.node.embed;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.function.Consumer;

/**
 * JavaScript has kept a runtime's loop from turning.
 *
 * @param duration for at least how long
 * @param line that of the outermost loop statement under way, or else of the innermost call
 * @param source the text of that line
 */
public record BlockedLoop(Duration duration, String file, int line, String source) {
  /** Returns a function that takes the last three parts. */
  static JavaFunction telling(Consumer<BlockedLoop> listener, Duration duration) {
    return place -> {
      int line = (int) requireNonNull(place.get(1));
      listener.accept(new BlockedLoop(duration, "" + place.get(0), line, "" + place.get(2)));
      return null;
    };
  }

  @Override
  public String toString() {
    return "JavaScript has blocked the event loop for %d ms, at %s:%d"
        .formatted(duration.toMillis(), file, line);
  }
}
