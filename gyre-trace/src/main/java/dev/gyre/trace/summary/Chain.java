package dev.gyre.trace.summary;

import dev.gyre.loop.Queue;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The causes of a callback, latest first. It stays short however long the program runs: what comes
 * round again is named once, and a long chain loses its middle.
 */
record Chain(List<Link> links) {
  static final Chain EMPTY = new Chain(List.of());

  private static final int LONGEST = 5;
  private static final Link GAP = new Link("...", "", null);

  record Link(String label, String function, Trace.@Nullable Place place) {}

  /** Returns whether a reader would miss this callback in the chains of others. */
  static boolean matters(Callback callback) {
    return callback.function() != null || callback.queue() == Queue.MAIN;
  }

  Chain then(Callback callback) {
    String event = callback.event();
    Link link =
        new Link(
            event.isEmpty() ? callback.label() : "'" + event + "' event",
            callback.name().startsWith("(") ? "" : " (" + callback.name() + ")",
            callback.scheduledAt());
    List<Link> longer = new ArrayList<>(links.subList(links.indexOf(link) + 1, links.size()));
    longer.add(0, link);
    if (longer.size() > LONGEST) {
      longer.subList(LONGEST - 2, longer.size() - 1).clear();
      longer.add(LONGEST - 2, GAP);
    }
    return new Chain(longer);
  }

  /** The first link is of a callback whose function the reader has just been told. */
  String describe(List<Trace.Source> sources) {
    StringBuilder text = new StringBuilder();
    for (Link link : links) {
      String function = text.isEmpty() ? "" : link.function;
      text.append(" <- " + link.label + function + Words.at(" at ", link.place, sources));
    }
    return text.toString();
  }
}
