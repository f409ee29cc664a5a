package dev.gyre.node.clock;

import static java.util.Objects.requireNonNull;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.steering.Seat;
import dev.gyre.loop.world.Clock;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.kernel.Host;
import org.jspecify.annotations.Nullable;

/** The loop's clock, real or virtual, behind Date, performance and hrtime. */
@Binding("clock")
final class ClockBinding {
  /** The date at which the process began, in milliseconds. */
  @Js final long origin;

  @Js final boolean isReal;

  /** Whether the default locale's language is. */
  @Js final boolean isEnglish;

  /** The times are on the scale of {@link #nanos}, and -1 until they have come. */
  record LoopFacts(long turns, long events, long startedAt, long exitedAt) {}

  private final Host host;
  private final EventLoop loop;
  private final Clock clock;
  private final Realm realm;
  private final @Nullable Seat seat;

  /** How long after the main thread a worker began. All threads count from the same moment. */
  private final long lateNanos;

  ClockBinding(Host host) {
    this.host = host;
    this.loop = host.loop();
    this.clock = loop.clock();
    this.realm = host.realm();
    seat = host.seat();
    Host main = host;
    while (main.place().isThread()) {
      main = requireNonNull(main.parent());
    }
    Clock mains = main.machine().world().clock();
    lateNanos = main.equals(host) ? 0 : mains.elapsed() - clock.elapsed();
    origin = mains.origin().toEpochMilli();
    isReal = host.machine().keepsRealTime();
    isEnglish = realm.locale().getLanguage().equals("en");
  }

  /** Moves local time to a value of TZ. */
  @Js
  void setZone(@Nullable String variable) {
    realm.setZone(variable);
  }

  @Js
  long date() {
    beforeReading();
    return clock.readDate().toEpochMilli();
  }

  /** The time since the process began. */
  @Js
  long nanos() {
    beforeReading();
    return clock.read() + lateNanos;
  }

  private void beforeReading() {
    if (seat != null) {
      seat.beforeReading();
    }
  }

  @Js
  long idleNanos() {
    return loop.load().idle().toNanos();
  }

  /** Returns whether other loops share its virtual time. */
  @Js
  boolean takesTurns() {
    return seat != null && seat.isShared();
  }

  @Js
  LoopFacts loopFacts() {
    return new LoopFacts(
        loop.load().turns(),
        loop.eventsPolled(),
        since(host.loopStartedAt()),
        since(host.loopExitedAt()));
  }

  private long since(long nanos) {
    return nanos < 0 ? nanos : nanos + lateNanos;
  }
}
