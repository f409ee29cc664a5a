package dev.gyre.node.fs;

import java.io.IOException;

/** Where a program's watches learn of changes. */
sealed interface WatchSource permits KernelChanges, SystemChanges, OwnChanges {
  void add(Watch watch) throws IOException;

  void remove(Watch watch);

  void close();
}
