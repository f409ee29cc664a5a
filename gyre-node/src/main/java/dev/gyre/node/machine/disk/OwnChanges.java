package dev.gyre.node.machine.disk;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reports the changes that the program makes itself, and no others. It needs no thread and no help
 * from the disk, so a run in virtual time gets the same events in the same turns each time.
 */
final class OwnChanges implements WatchSource, Changes.Listener {
  private final Changes changes;
  private final Map<Path, List<Watch>> byDirectory = new HashMap<>();

  OwnChanges(Changes changes) {
    this.changes = changes;
  }

  @Override
  public synchronized void add(Watch watch) {
    byDirectory.computeIfAbsent(watch.directory(), directory -> new ArrayList<>()).add(watch);
    changes.listen(this);
  }

  @Override
  public synchronized void remove(Watch watch) {
    List<Watch> watches = byDirectory.get(watch.directory());
    if (watches != null && watches.remove(watch) && watches.isEmpty()) {
      byDirectory.remove(watch.directory());
    }
    if (byDirectory.isEmpty()) {
      close();
    }
  }

  @Override
  public synchronized void changed(Path given, boolean renamed) {
    Path entry = realPath(given, renamed);
    Path name = entry.getFileName();
    if (name != null) {
      for (Watch watch : byDirectory.getOrDefault(entry.getParent(), List.of())) {
        watch.entryChanged(name, renamed);
      }
    }
    List<Watch> inside = renamed ? byDirectory.remove(entry) : null;
    if (inside != null) {
      inside.forEach(Watch::directoryRemoved);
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
