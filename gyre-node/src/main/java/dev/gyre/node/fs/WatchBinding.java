package dev.gyre.node.fs;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.Handle;
import dev.gyre.loop.world.RealWorld;
import dev.gyre.node.engine.realm.Callback;
import dev.gyre.node.kernel.Host;
import dev.gyre.node.kernel.OldBinding;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import org.jspecify.annotations.Nullable;

/** Watches files and directories. */
public final class WatchBinding implements OldBinding {
  private final Host host;
  private final FsBinding fs;
  private @Nullable WatchSource source;

  public WatchBinding(Host host) {
    this.host = host;
    fs = host.binding(FsBinding.class);
  }

  @Override
  public void export(Exports exports) {
    exports.function(
        "start",
        args -> {
          Location at = Location.of(host, args.string(0));
          return fs.calls.now(Call.query("watch", at, () -> start(at, args.callback(1))));
        });
    exports.action("setRef", args -> setRef(args.token(0, Watch.class).handle(), args.bool(1)));
    exports.action("stop", args -> stop(args.token(0, Watch.class)));
  }

  private Watch start(Location at, Callback listener) throws IOException {
    Watch watch =
        new Watch(host.loop(), at, RawNames.resolve(at.absolute(), fs.disk.realpath(at)), listener);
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
      FileSystem disk = host.program().cwd().getFileSystem();
      boolean isReal = host.world() instanceof RealWorld && disk.equals(FileSystems.getDefault());
      if (!isReal) {
        source = new OwnChanges(fs.changes);
      } else if (fs.disk instanceof SystemDisk system) {
        source = KernelChanges.start(system);
      } else {
        source = SystemChanges.start(disk);
      }
      host.onClose(source::close);
    }
    return source;
  }

  private static void setRef(Handle handle, boolean ref) {
    if (ref) {
      handle.ref();
    } else {
      handle.unref();
    }
  }

  private void stop(Watch watch) {
    requireNonNull(source).remove(watch);
    watch.handle().close();
  }
}
