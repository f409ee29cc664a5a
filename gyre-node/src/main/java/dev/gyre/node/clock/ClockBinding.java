package dev.gyre.node.clock;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.world.Clock;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.node.engine.realm.Realm;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;

/** The loop's clock, real or virtual, behind Date, performance and hrtime. */
public final class ClockBinding implements OldBinding {
  private final EventLoop loop;
  private final Clock clock;
  private final Realm realm;
  private final boolean isReal;

  public ClockBinding(Host host) {
    this.loop = host.loop();
    this.clock = loop.clock();
    this.realm = host.realm();
    this.isReal = host.world() instanceof RealWorld;
  }

  @Override
  public void export(Exports exports) {
    exports.value("origin", clock.origin().toEpochMilli());
    exports.value("isReal", isReal);
    exports.value("isEnglish", realm.locale().getLanguage().equals("en"));
    exports.action("setZone", args -> realm.setZone(args.isNullish(0) ? null : args.string(0)));
    exports.function("date", args -> clock.readDate().toEpochMilli());
    exports.function("nanos", args -> clock.read());
    exports.function("idleNanos", args -> loop.load().idle().toNanos());
  }
}
