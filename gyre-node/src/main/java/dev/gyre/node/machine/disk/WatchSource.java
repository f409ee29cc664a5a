package dev.gyre.node.machine.disk;

import java.io.IOException;

/** Where a program's watches learn of changes. */
public sealed interface WatchSource permits KernelChanges, SystemChanges, OwnChanges {
  void add(Watch watch) throws IOException;

  void remove(Watch watch);

  void close();
}
