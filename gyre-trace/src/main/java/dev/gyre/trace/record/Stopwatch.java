package dev.gyre.trace.record;

import dev.gyre.node.engine.realm.Glance;
import dev.gyre.node.kernel.Host;
import dev.gyre.trace.Callback;
import dev.gyre.trace.Trace.Place;
import java.util.HashMap;
import java.util.Map;

/** Times callbacks by the real clock, and looks now and then where a long one is. */
final class Stopwatch {
  private static final long LOOK_MILLIS = 5;

  private final Host host;
  private final Glance glance;
  private final Sources sources;
  private final Map<Glance.Spot, Long> found = new HashMap<>();

  private final Runnable catchUp;
  private long stints;

  /**
   * Numbers the stretch of one callback that is under way, or is 0. The watching thread reads it
   * with no lock: a late value only costs a look.
   */
  private long stint;

  private long seen;
  private volatile boolean isAsking;

  /** {@code catchUp} stops the callbacks that have ended, if that has been put off. */
  Stopwatch(Host host, Glance glance, Sources sources, Runnable catchUp) {
    this.host = host;
    this.glance = glance;
    this.sources = sources;
    this.catchUp = catchUp;
    host.supervisor().lookEvery(LOOK_MILLIS, this::look);
  }

  /** Call it just as a callback begins or ends. */
  void turn(boolean isInACallback) {
    stint = isInACallback ? ++stints : 0;
  }

  void start(Scheduled callback, long now, long loadingNanos) {
    callback.began = now;
    callback.loadedBefore = loadingNanos;
  }

  /** Gives a callback its cost so far. */
  void read(Scheduled callback, long now, long loadingNanos) {
    callback.loading = loadingNanos - callback.loadedBefore;
    callback.nanos = Math.max(0, now - callback.began - callback.loading);
    if (!found.isEmpty()) {
      callback.busy = busiest();
    }
  }

  void stop(Scheduled callback, long now, long loadingNanos) {
    read(callback, now, loadingNanos);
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
    long now = stint;
    if (now != 0 && now == seen && !isAsking) {
      isAsking = true;
      long asked = System.nanoTime();
      glance.soon(
          spot -> {
            if (spot != null && stint == now && !host.isLoading()) {
              catchUp.run();
              found.merge(spot, System.nanoTime() - asked + LOOK_MILLIS * 1_000_000, Long::sum);
            }
            isAsking = false;
          });
    }
    seen = now;
  }
}
