package dev.gyre.node.loader;

import dev.gyre.node.engine.realm.Abridger;
import dev.gyre.node.engine.realm.Arguments;
import dev.gyre.node.engine.realm.EsModule;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;

/** What only ES modules need: URLs, and the engine's module records. */
public final class ModulesBinding implements OldBinding {
  private final Host host;

  public ModulesBinding(Host host) {
    this.host = host;
  }

  @Override
  public void export(Exports exports) {
    host.binding(LoaderBinding.class).exportUrls(exports);
    exports.function(
        "parse",
        args -> EsModule.parse(host.realm(), args.string(0), args.string(1), args.value(2)));
    exports.function(
        "facade",
        args ->
            EsModule.facade(
                host.realm(), args.string(0), LoaderBinding.strings(args.array(1)), args.value(2)));
    exports.action("set", args -> module(args).set(args.string(1), args.value(2)));
    exports.function("requests", args -> module(args).requests());
    exports.action(
        "supply", args -> module(args).supply(args.int32(1), args.token(2, EsModule.class)));
    exports.action("link", args -> module(args).link());
    exports.function("evaluate", args -> module(args).evaluate());
    exports.action("evaluateNow", args -> module(args).evaluateNow());
    exports.function("namespace", args -> module(args).namespace());
    exports.function("hasTopLevelAwait", args -> module(args).hasTopLevelAwait());
    exports.function("isRunning", args -> module(args).isRunning());
    exports.function("isAwaiting", args -> module(args).isAwaiting());
    exports.function(
        "abridge", args -> Abridger.abridge(host.realm(), args.string(0), args.string(1)));
    exports.action("runPromiseJobs", args -> host.loop().runPromiseJobs());
  }

  private static EsModule module(Arguments args) {
    return args.token(0, EsModule.class);
  }
}
