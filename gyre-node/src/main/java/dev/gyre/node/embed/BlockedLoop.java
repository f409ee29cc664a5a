package dev.gyre.node.embed;

import java.time.Duration;

/**
 * JavaScript has kept a runtime's loop from turning.
 *
 * @param duration for at least how long
 * @param line that of the outermost loop statement under way, or else of the innermost call
 * @param source the text of that line
 */
public record BlockedLoop(Duration duration, String file, int line, String source) {
  @Override
  public String toString() {
    return "JavaScript has blocked the event loop for %d ms, at %s:%d"
        .formatted(duration.toMillis(), file, line);
  }
}
