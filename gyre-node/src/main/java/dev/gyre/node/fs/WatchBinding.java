package dev.gyre.node.fs;

import static java.util.Objects.requireNonNull;

import dev.gyre.glue.Binding;
import dev.gyre.glue.Js;
import dev.gyre.glue.Ts;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.machine.disk.Location;
import dev.gyre.node.machine.disk.Watch;
import dev.gyre.node.machine.disk.WatchSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Watches files and directories. */
@Binding("fs/watch")
final class WatchBinding {
  private final Host host;
  private final FsBinding fs;
  private @Nullable WatchSource source;

  WatchBinding(Host host) {
    this.host = host;
    fs = host.binding(FsBinding.class);
  }

  @Js
  Watch start(String path, @Ts("(renamed: boolean, name: string) => void") Callback listener) {
    Location at = host.storage().locate(path);
    return requireNonNull(fs.calls.now(Call.query("watch", at, () -> start(at, listener))));
  }

  private Watch start(Location at, Callback listener) throws IOException {
    Watch watch = host.storage().watch(host.loop(), at, listener);
    try {
      source().add(watch);
      return watch;
    } catch (IOException refused) {
      watch.handle().close();
      throw refused;
    }
  }

  private WatchSource source() throws IOException {
    if (source == null) {
      source = host.storage().openWatchSource();
      host.onClose(source::close);
    }
    return source;
  }

  @Js
  static void setRef(Watch watch, boolean ref) {
    if (ref) {
      watch.handle().ref();
    } else {
      watch.handle().unref();
    }
  }

  @Js
  void stop(Watch watch) {
    requireNonNull(source).remove(watch);
    watch.handle().close();
  }
}
