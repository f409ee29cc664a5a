package dev.gyre.node.machine.disk;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Reports the changes that the program makes itself, and no others. It needs no thread and no help
 * from the disk, so a run in virtual time gets the same events in the same turns each time.
 */
final class OwnChanges implements WatchSource, Changes.Listener {
  private final Changes changes;
  private final Watches<Path> watches = new Watches<>();

  OwnChanges(Changes changes) {
    this.changes = changes;
  }

  @Override
  public synchronized void add(Watch watch) {
    watches.add(watch.directory(), watch);
    changes.listen(this);
  }

  @Override
  public synchronized void remove(Watch watch) {
    watches.remove(watch, directory -> {});
    if (watches.isEmpty()) {
      close();
    }
  }

  @Override
  public synchronized void changed(Path given, boolean renamed) {
    Path entry = realPath(given, renamed);
    Path name = entry.getFileName();
    if (name != null) {
      for (Watch watch : watches.of(entry.getParent())) {
        watch.entryChanged(name, renamed);
      }
    }
    if (renamed) {
      watches.directoryRemoved(entry);
    }
  }

  /** A write goes through a link, whereas a rename is of the link itself. */
  private static Path realPath(Path entry, boolean renamed) {
    Path parent = entry.getParent();
    try {
      return renamed && parent != null
          ? parent.toRealPath().resolve(entry.getFileName())
          : entry.toRealPath();
    } catch (IOException gone) {
      return entry.normalize();
    }
  }

  @Override
  public void close() {
    changes.listen(null);
  }
}
