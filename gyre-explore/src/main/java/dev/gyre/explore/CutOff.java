package dev.gyre.explore;

import dev.gyre.node.engine.realm.Site;
import dev.gyre.trace.Limits;
import org.jspecify.annotations.Nullable;

/** Thrown through a program to stop it. JavaScript cannot catch it. */
final class CutOff extends RuntimeException {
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

  final Why why;
  final transient @Nullable Site site;

  CutOff(Why why, @Nullable Site site) {
    super(why.words, null, false, false);
    this.why = why;
    this.site = site;
  }
}
