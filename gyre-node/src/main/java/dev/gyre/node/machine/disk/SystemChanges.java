package dev.gyre.node.machine.disk;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;

/** Reports changes by any process, on a system other than Linux. */
final class SystemChanges implements WatchSource {
  private final WatchService service;
  private final Watches<WatchKey> watches = new Watches<>();

  private SystemChanges(WatchService service) {
    this.service = service;
  }

  static SystemChanges start(FileSystem disk) throws IOException {
    SystemChanges changes = new SystemChanges(disk.newWatchService());
    Thread thread = new Thread(null, changes::forwardUntilClosed, "gyre-fs-watch", 0, false);
    thread.setDaemon(true);
    thread.start();
    return changes;
  }

  @Override
  public synchronized void add(Watch watch) throws IOException {
    WatchKey key = watch.directory().register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
    // Watches of one directory share a key. What it holds so far is not for the new one.
    forward(key);
    watches.add(key, watch);
  }

  @Override
  public synchronized void remove(Watch watch) {
    watches.remove(watch, WatchKey::cancel);
  }

  private void forwardUntilClosed() {
    try {
      while (true) {
        forwardAndReset(service.take());
      }
    } catch (ClosedWatchServiceException | InterruptedException ignored) {
      // The program has ended.
    }
  }

  private synchronized void forwardAndReset(WatchKey key) {
    forward(key);
    if (!key.reset()) {
      watches.directoryRemoved(key);
    }
  }

  private void forward(WatchKey key) {
    for (WatchEvent<?> event : key.pollEvents()) {
      if (event.context() instanceof Path name) {
        for (Watch watch : watches.of(key)) {
          watch.entryChanged(name, !event.kind().equals(ENTRY_MODIFY));
        }
      }
    }
  }

  @Override
  public void close() {
    try {
      service.close();
    } catch (IOException ignored) {
      // As when a process exits, nobody is left to tell.
    }
  }
}
