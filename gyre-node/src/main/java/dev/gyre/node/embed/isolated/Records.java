package dev.gyre.node.embed.isolated;

import static java.util.Arrays.asList;

import dev.gyre.loop.Load;
import dev.gyre.node.embed.calls.Limits;
import dev.gyre.node.embed.calls.Setup;
import dev.gyre.node.embed.modules.ModuleSource;
import dev.gyre.node.permissions.NetworkGrants;
import dev.gyre.node.permissions.NetworkGrants.Grant;
import dev.gyre.node.permissions.Right;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A Setup and a Load as lists of data, and back. */
final class Records {
  static final Load NO_LOAD =
      new Load(Duration.ZERO, Duration.ZERO, Duration.ZERO, Duration.ZERO, 0, true, 0, 0, 0, 0, 0);

  private Records() {}

  static List<?> of(Setup setup) {
    Path folder = setup.modules().folder();
    Limits limits = setup.limits();
    return asList(
        folder == null ? null : folder.toString(),
        setup.modules().isReadable(),
        texts(setup.readable()),
        texts(setup.writable()),
        pairs(setup.network().connect()),
        pairs(setup.network().listen()),
        texts(List.copyOf(setup.rights())),
        setup.env(),
        setup.globals(),
        setup.javaModules(),
        setup.deadline().toNanos(),
        setup.blockedAfter().toNanos(),
        setup.onBlocked(),
        setup.virtualTime(),
        limits.heap(),
        limits.result(),
        limits.output(),
        limits.descriptors(),
        limits.workers(),
        limits.bigIntBits(),
        setup.isPooled());
  }

  static Setup toSetup(Parts parts) {
    String folder = parts.maybe();
    return new Setup(
        new ModuleSource(folder == null ? null : Path.of(folder), parts.take()),
        paths(parts.take()),
        paths(parts.take()),
        new NetworkGrants(grants(parts.take()), grants(parts.take())),
        parts.<List<String>>take().stream().map(Right::valueOf).collect(Collectors.toSet()),
        parts.<Map<String, String>>take(),
        parts.<Map<String, @Nullable Object>>take(),
        parts.<Map<String, @Nullable Object>>take(),
        parts.duration(),
        parts.duration(),
        parts.take(),
        parts.take(),
        new Limits(
            parts.take(), parts.take(), parts.take(), parts.take(), parts.take(), parts.take()),
        parts.take());
  }

  private static List<String> texts(List<?> values) {
    return values.stream().map(Object::toString).toList();
  }

  private static List<Path> paths(List<String> texts) {
    return texts.stream().map(Path::of).toList();
  }

  private static List<?> pairs(List<Grant> grants) {
    return grants.stream().map(grant -> List.<Object>of(grant.host(), grant.port())).toList();
  }

  private static List<Grant> grants(List<?> pairs) {
    return pairs.stream().map(Parts::new).map(pair -> new Grant(pair.take(), pair.take())).toList();
  }

  static List<?> of(Load load) {
    return List.of(
        load.delay().toNanos(),
        load.longestDelay().toNanos(),
        load.idle().toNanos(),
        load.active().toNanos(),
        load.turns(),
        load.isWaiting(),
        load.ticks(),
        load.promiseJobs(),
        load.immediates(),
        load.timers(),
        load.operations());
  }

  static Load toLoad(Parts parts) {
    return new Load(
        parts.duration(),
        parts.duration(),
        parts.duration(),
        parts.duration(),
        parts.take(),
        parts.take(),
        parts.take(),
        parts.take(),
        parts.take(),
        parts.take(),
        parts.take());
  }
}
