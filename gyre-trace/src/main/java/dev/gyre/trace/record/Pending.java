package dev.gyre.trace.record;

import dev.gyre.trace.Trace.Place;
import dev.gyre.trace.summary.Ranking;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts, for each line, the promises that the program got there or awaits there and that have not
 * settled. It holds none of them, so the program's memory is freed as ever.
 */
final class Pending {
  /** What the recorder keeps on a promise. */
  static final class Mark {
    final Origin origin;
    private @Nullable Site site;
    private boolean isSettling;

    private Mark(Origin origin) {
      this.origin = origin;
    }
  }

  private record Site(String what, Place place) {}

  private final Map<Site, long[]> counts = new LinkedHashMap<>();
  private @Nullable Mark latest;

  @Nullable Mark mark(@Nullable Origin origin) {
    latest = origin == null ? null : new Mark(origin);
    return latest;
  }

  void got(Mark mark, Origin call) {
    String callee = call.callee.isEmpty() ? "a call" : call.callee + "()";
    count(mark, new Site(callee, call.place));
  }

  /** The engine's own promise for an await is the last that it makes before it suspends. */
  void awaited() {
    if (latest != null) {
      count(latest, new Site("await", latest.origin.place));
    }
  }

  private void count(Mark mark, Site site) {
    if (mark.site == null && !mark.isSettling) {
      mark.site = site;
      counts.computeIfAbsent(site, first -> new long[1])[0]++;
    }
  }

  /** One that follows another promise is left to that one, which is where the fault would be. */
  void settle(Mark mark) {
    long[] count = mark.site == null || mark.isSettling ? null : counts.get(mark.site);
    if (count != null) {
      count[0]--;
    }
    mark.isSettling = true;
  }

  Ranking ranking() {
    Ranking ranking = new Ranking();
    counts.forEach(
        (site, count) -> {
          if (count[0] > 0) {
            ranking.add(site.what, " at ", site.place, count[0], null);
          }
        });
    return ranking;
  }
}
