package dev.gyre.node.clock;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.world.Clock;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.kernel.Host;
import org.jspecify.annotations.Nullable;

/** The loop's clock, real or virtual, behind Date, performance and hrtime. */
@Binding("clock")
final class ClockBinding {
  /** The date at which the loop began, in milliseconds. */
  @Js final long origin;

  @Js final boolean isReal;

  /** Whether the default locale's language is. */
  @Js final boolean isEnglish;

  private final EventLoop loop;
  private final Clock clock;
  private final Realm realm;

  ClockBinding(Host host) {
    this.loop = host.loop();
    this.clock = loop.clock();
    this.realm = host.realm();
    origin = clock.origin().toEpochMilli();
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
    return clock.readDate().toEpochMilli();
  }

  /** The time since the loop began. */
  @Js
  long nanos() {
    return clock.read();
  }

  @Js
  long idleNanos() {
    return loop.load().idle().toNanos();
  }
}
