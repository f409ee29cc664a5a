package dev.gyre.explore;

import dev.gyre.node.engine.realm.Site;
import dev.gyre.trace.Limits;
import org.jspecify.annotations.Nullable;

/** How a run that would not end was cut off, and in which loop of its own. */
record CutOff(CutOff.Why why, @Nullable Site site) {
  /** The words do not say which limit was reached first, since that depends on the machine. */
  enum Why {
    BLOCKED("The program never ends: one piece of its code runs on and on.", Limits.EXIT_CODE),
    BUSY("The program never ends: it keeps scheduling callbacks.", Limits.EXIT_CODE),
    IDLE(
        "The program never ends: something open, such as a server, waits for what never comes.",
        Limits.EXIT_CODE),
    MEMORY("The program ran out of memory.", 134);

    final String words;
    final int exitCode;

    Why(String words, int exitCode) {
      this.words = words;
      this.exitCode = exitCode;
    }
  }
}
