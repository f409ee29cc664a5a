package dev.gyre.explore;

import dev.gyre.node.engine.realm.Site;
import dev.gyre.trace.Limits;
import org.jspecify.annotations.Nullable;

/**
 * How a run that did not end was cut off, and in which loop of its own.
 *
 * @param limit the one that it met. That depends on the machine, so it is no part of the outcome.
 */
record CutOff(CutOff.Why why, @Nullable Site site, String limit) {
  enum Why {
    BLOCKED(
        "The program may never end: one piece of its code was still running at %s.",
        Limits.EXIT_CODE),
    BUSY("The program may never end: it was still scheduling callbacks at %s.", Limits.EXIT_CODE),
    IDLE(
        "The program never ends: something open, such as a server, waits for what never comes.",
        Limits.EXIT_CODE),
    MEMORY("The program ran out of memory.", 134);

    private final String words;
    final int exitCode;

    Why(String words, int exitCode) {
      this.words = words;
      this.exitCode = exitCode;
    }
  }

  CutOff(Why why) {
    this(why, null, "the search's limit");
  }

  String words() {
    return why.words.formatted(limit);
  }
}
