package dev.gyre.node.machine.disk;

import dev.gyre.os.Inotify;
import dev.gyre.os.SystemException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reports changes by any process, as Linux tells of them. A watch follows its file, not a name. */
final class KernelChanges implements WatchSource {
  private final Inotify kernel = new Inotify();
  private final Watches<Integer> watches = new Watches<>();
  private final SystemDisk disk;
  private boolean isClosed;

  private KernelChanges(SystemDisk disk) throws IOException {
    this.disk = disk;
  }

  static KernelChanges start(SystemDisk disk) throws IOException {
    KernelChanges changes = new KernelChanges(disk);
    Thread thread = new Thread(null, changes::forwardUntilClosed, "gyre-fs-watch", 0, false);
    thread.setDaemon(true);
    thread.start();
    return changes;
  }

  @Override
  public synchronized void add(Watch watch) throws IOException {
    // Watches of one file share a number. What has happened so far is not for the new one.
    forward();
    watches.add(kernel.add(disk.name(watch.location())), watch);
  }

  @Override
  public synchronized void remove(Watch watch) {
    watches.remove(watch, kernel::remove);
  }

  private void forwardUntilClosed() {
    try {
      do {
        kernel.await();
      } while (forward());
    } catch (SystemException broken) {
      throw new UncheckedIOException(broken);
    }
    kernel.close();
  }

  private synchronized boolean forward() throws SystemException {
    if (isClosed) {
      return false;
    }
    for (Inotify.Event event : kernel.take()) {
      for (Watch watch : watches.of(event.watch())) {
        watch.changed(event.name(), event.renamed());
      }
    }
    return true;
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    kernel.endWaiting();
  }
}
