package dev.gyre.trace.record;

import dev.gyre.node.engine.realm.Glance;
import dev.gyre.node.kernel.Host;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Trace.Place;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Times callbacks by the real clock, and looks now and then where a long one is. */
final class Stopwatch {
  private static final long LOOK_MILLIS = 5;

  private final Host host;
  private final Glance glance;
  private final Sources sources;
  private final Map<Glance.Spot, Long> found = new HashMap<>();

  /** The watching thread reads it with no lock: a late value only costs a look. */
  private @Nullable Scheduled running;

  private @Nullable Scheduled seen;
  private volatile boolean isAsking;

  Stopwatch(Host host, Glance glance, Sources sources) {
    this.host = host;
    this.glance = glance;
    this.sources = sources;
    host.supervisor().lookEvery(LOOK_MILLIS, this::look);
  }

  void start(Scheduled callback, long now) {
    callback.began = now;
    callback.loadedBefore = host.loadingNanos();
    running = callback;
  }

  /** Gives a callback its cost so far. */
  void read(Scheduled callback, long now) {
    callback.loading = host.loadingNanos() - callback.loadedBefore;
    callback.nanos = Math.max(0, now - callback.began - callback.loading);
    if (!found.isEmpty()) {
      callback.busy = busiest();
    }
  }

  void stop(Scheduled callback, long now, @Nullable Scheduled outer) {
    read(callback, now);
    running = outer;
    if (!found.isEmpty()) {
      found.clear();
    }
  }

  private Callback.Function busiest() {
    Glance.Spot spot =
        found.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow().getKey();
    Callback.Function function = sources.function(spot.code());
    Place line = new Place(function.place().source(), spot.line());
    return new Callback.Function(function.name(), line, function.start(), function.end());
  }

  /** The answer comes late from inside a long call into Java, which then counts for more. */
  private void look() {
    Scheduled callback = running;
    if (callback != null && callback == seen && !isAsking) {
      isAsking = true;
      long asked = System.nanoTime();
      glance.soon(
          spot -> {
            if (spot != null && running == callback && !host.isLoading()) {
              found.merge(spot, System.nanoTime() - asked + LOOK_MILLIS * 1_000_000, Long::sum);
            }
            isAsking = false;
          });
    }
    seen = callback;
  }
}
