package dev.gyre.node.embed;

import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import org.jspecify.annotations.Nullable;

/** The Java half of {@code embed}. It is public only so that the engine can load it. */
public final class EmbedBinding implements OldBinding {
  private record Link(Bridge bridge, Settings settings, Runnable ready) {}

  private @Nullable Link link;

  public EmbedBinding(Host host) {}

  void connect(Bridge bridge, Settings settings, Runnable ready) {
    link = new Link(bridge, settings, ready);
  }

  @Override
  public void export(Exports exports) {
    if (link == null) {
      // A program that has no host can still ask for a java: module.
      exports.function("module", args -> null);
      return;
    }
    Bridge bridge = link.bridge();
    Settings settings = link.settings();
    Runnable ready = link.ready();
    exports.action("ready", args -> ready.run());
    exports.function("globals", args -> bridge.toJs(settings.globals()));
    exports.function(
        "module",
        args -> {
          Object members = settings.javaModules().get(args.string(0));
          return members == null ? null : bridge.toJs(members);
        });
    exports.action(
        "succeed", args -> bridge.succeed(args.token(0, Call.class), args.value(1), args.value(2)));
    exports.action(
        "fail", args -> args.token(0, Call.class).fail(bridge.toException(args.value(1))));
    exports.function(
        "blame",
        args -> bridge.runtime.workload.blame(bridge.errand(), bridge.toException(args.value(0))));
    exports.function(
        "putOffExit",
        args -> bridge.runtime.putOffExit(bridge.errand(), args.int32(0), args.callback(1)));
  }
}
